// Files and processes that clean up after themselves, also when a signal ends the driver.
// Failures are thrown as `std::system_error`, with the file or program in the message.
#pragma once

#include <sys/types.h>

#include <exception>
#include <filesystem>
#include <initializer_list>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace anywarp::driver {

/// Thrown by whatever is waiting when a signal asks the driver to end.
struct Interrupted : std::exception {};

/// Makes SIGINT, SIGTERM and SIGHUP throw `Interrupted`, and a closed pipe harmless.
void catch_signals();
/// Ends the process by the signal that was caught, if there was one.
void raise_caught_signal();

/// "SIGTERM"
std::string signal_name(int number);

class Descriptor {
 public:
  /// Takes the result of a call that opens `name`.
  Descriptor(int number, std::string name);
  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;
  ~Descriptor() { close(); }

  [[nodiscard]] int number() const { return number_; }
  /// From the start, if it has one.
  [[nodiscard]] std::string read_all() const;
  /// Stops early, without complaint, if it is a pipe that nobody reads.
  void write_all(std::string_view bytes) const;
  void close();

 private:
  int number_;
  std::string name_;
};

struct Pipe {
  Descriptor from;
  Descriptor to;
};

Pipe make_pipe();
/// A file with no name, for a child's output.
Descriptor make_buffer();

/// "-" is standard input.
std::string read_file(const std::string& path);
/// "-" is standard output.
void write_file(const std::string& path, std::string_view bytes);

/// Replaces this process with `command`, whose first word is looked for as a shell does.
[[noreturn]] void become(std::vector<std::string> command);

class Process {
 public:
  struct Redirection {
    const Descriptor* ours;
    int theirs;
  };

  /// Starts `command[0]`, which is a path. No shell is involved.
  explicit Process(const std::vector<std::string>& command, std::initializer_list<Redirection> redirections = {});
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  /// Ends it, if it still runs.
  ~Process();

  /// For it to end. Returns the status as `waitpid` gives it.
  int wait();
  /// The same. Throws if a signal ended it, since it may then have said nothing.
  [[nodiscard]] bool succeeds();

 private:
  std::string program_;
  pid_t id_ = 0;
};

/// Made at first use, and removed with all that is in it.
class TemporaryDirectory {
 public:
  TemporaryDirectory() = default;
  TemporaryDirectory(const TemporaryDirectory&) = delete;
  TemporaryDirectory& operator=(const TemporaryDirectory&) = delete;
  ~TemporaryDirectory();

  /// A path that has not been given out before, and ends in `name`.
  std::string new_path(const std::string& name);

 private:
  std::filesystem::path path_;
  int count_ = 0;
};

}  // namespace anywarp::driver
