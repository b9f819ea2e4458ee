#include "tools/driver/system.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <cstring>
#include <stdexcept>
#include <system_error>

namespace anywarp::driver {
namespace {

volatile std::sig_atomic_t caught_signal = 0;

[[noreturn]] void fail(const std::string& what) { throw std::system_error(errno, std::generic_category(), what); }

/// Repeats a system call that a harmless signal interrupts.
auto interruptibly(auto call) {
  while (caught_signal == 0)
    if (const auto result = call(); result >= 0 || errno != EINTR) return result;
  throw Interrupted();
}

std::vector<char*> as_argv(std::vector<std::string>& words) {
  std::vector<char*> argv;
  argv.reserve(words.size() + 1);
  for (std::string& word : words) argv.push_back(word.data());
  argv.push_back(nullptr);
  return argv;
}

}  // namespace

void catch_signals() {
  struct sigaction action{};
  action.sa_handler = [](int number) { caught_signal = number; };
  for (const int number : {SIGINT, SIGTERM, SIGHUP}) {
    struct sigaction inherited{};
    sigaction(number, nullptr, &inherited);
    if (inherited.sa_handler != SIG_IGN) sigaction(number, &action, nullptr);
  }
  action.sa_handler = [](int /*number*/) {};  // unlike SIG_IGN, children do not inherit this
  sigaction(SIGPIPE, &action, nullptr);
}

void raise_caught_signal() {
  if (caught_signal == 0) return;
  static_cast<void>(std::signal(caught_signal, SIG_DFL));
  static_cast<void>(std::raise(caught_signal));
}

std::string signal_name(int number) {
  const char* const name = sigabbrev_np(number);  // Real-time signals have none.
  return std::string("SIG") + (name != nullptr ? name : "RT");
}

Descriptor::Descriptor(int number, std::string name) : number_(number), name_(std::move(name)) {
  if (number < 0) fail("cannot open " + name_);
}

std::string Descriptor::read_all() const {
  lseek(number_, 0, SEEK_SET);
  std::string bytes;
  std::array<char, 65536> block{};
  while (const ssize_t count = interruptibly([&] { return read(number_, block.data(), block.size()); })) {
    if (count < 0) fail("cannot read " + name_);
    bytes.append(block.data(), count);
  }
  return bytes;
}

void Descriptor::write_all(std::string_view bytes) const {
  while (!bytes.empty()) {
    const ssize_t count = interruptibly([&] { return write(number_, bytes.data(), bytes.size()); });
    if (count < 0 && errno == EPIPE) return;
    if (count < 0) fail("cannot write " + name_);
    bytes.remove_prefix(count);
  }
}

void Descriptor::close() {
  if (number_ >= 0) ::close(std::exchange(number_, -1));
}

Pipe make_pipe() {
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) fail("cannot make a pipe");
  return {{ends[0], "a pipe"}, {ends[1], "a pipe"}};
}

Descriptor make_buffer() { return {memfd_create("anywarp-c++", MFD_CLOEXEC), "a buffer"}; }

std::string read_file(const std::string& path) {
  return Descriptor(path == "-" ? dup(STDIN_FILENO) : open(path.c_str(), O_RDONLY), "'" + path + "'").read_all();
}

void write_file(const std::string& path, std::string_view bytes) {
  Descriptor(path == "-" ? dup(STDOUT_FILENO) : creat(path.c_str(), 0666), "'" + path + "'").write_all(bytes);
}

void become(std::vector<std::string> command) {
  const std::string failure = "cannot run '" + command.front() + "'";
  const std::vector<char*> argv = as_argv(command);
  raise_caught_signal();
  execvp(argv.front(), argv.data());
  fail(failure);
}

Process::Process(const std::vector<std::string>& command, std::initializer_list<Redirection> redirections)
    : program_(command.front()) {
  std::vector<std::string> words = command;
  const std::vector<char*> argv = as_argv(words);

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  for (const auto& [ours, theirs] : redirections) posix_spawn_file_actions_adddup2(&actions, ours->number(), theirs);
  const int error = posix_spawn(&id_, program_.c_str(), &actions, nullptr, argv.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) throw std::system_error(error, std::generic_category(), "cannot run " + program_);
}

Process::~Process() {
  if (id_ == 0) return;
  kill(id_, SIGTERM);
  waitpid(id_, nullptr, 0);
}

int Process::wait() {
  int status = 0;
  if (interruptibly([&] { return waitpid(id_, &status, 0); }) < 0) fail("cannot wait for " + program_);
  id_ = 0;
  if (caught_signal != 0) throw Interrupted();
  return status;
}

bool Process::succeeds() {
  const int status = wait();
  if (WIFSIGNALED(status)) throw std::runtime_error(program_ + " was ended by " + signal_name(WTERMSIG(status)));
  return WEXITSTATUS(status) == 0;
}

TemporaryDirectory::~TemporaryDirectory() {
  std::error_code ignored;
  if (!path_.empty()) std::filesystem::remove_all(path_, ignored);
}

std::string TemporaryDirectory::new_path(const std::string& name) {
  if (path_.empty()) {
    std::string pattern = std::filesystem::temp_directory_path() / "anywarp-XXXXXX";
    if (mkdtemp(pattern.data()) == nullptr) fail("cannot make the directory " + pattern);
    path_ = pattern;
  }
  return path_ / (std::to_string(++count_) + "-" + name);
}

}  // namespace anywarp::driver
