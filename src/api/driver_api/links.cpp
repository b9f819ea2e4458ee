#include "api/driver_api/links.h"

#include <elf.h>

#include <memory>

#include "api/cuda/handle_table.h"
#include "api/driver_api/code.h"
#include "api/driver_api/workshop.h"
#include "image/bundle.h"

namespace anywarp::driver_api {
namespace {

struct Link {
  JitOptions options;
  std::vector<std::string> parts{};
  std::string result{};
};

auto& links() { return runtime::immortal<cuda::HandleTable<std::shared_ptr<Link>, cuda::HandleKind::link>>(); }

/// What `-dc` writes, or a library of such.
bool is_object_or_archive(std::string_view code) {
  constexpr std::size_t kMachine = offsetof(Elf64_Ehdr, e_machine);
  return code.starts_with("!<arch>") ||
         (code.starts_with(ELFMAG) && code.size() > kMachine && code[kMachine] == EM_X86_64);
}

bool is_relocatable(std::string_view part) {
  if (is_object_or_archive(part)) return true;
  return image::is_bundle(part) && (image::read_bundle(part).flags & image::Bundle::relocatable) != 0;
}

}  // namespace

std::string link_device_code(std::vector<std::string> parts) {
  cuda::require(!parts.empty());
  if (parts.size() == 1 && !is_relocatable(parts.front())) return std::move(parts.front());

  constexpr const char* kAdvice = "only relocatable device code can be linked; compile it with -rdc=true or -fgpu-rdc";
  Workshop workshop;
  std::vector<std::string> command{
      installed(ANYWARP_LIBEXEC_DIR "/anywarp-image"),   "--link", "--module", "--quiet", "--device-library",
      installed(ANYWARP_LIB_DIR "/anywarp/devicelib.bc")};
  for (const std::string& part : parts) {
    if (!is_relocatable(part)) throw image::FormatError(kAdvice);
    command.push_back(workshop.add_file(part));
  }
  auto [linked, log] = CompilerRun(workshop, command).finish();
  if (linked.empty()) throw image::FormatError(log.empty() ? kAdvice : log.substr(0, log.find_last_not_of('\n') + 1));
  return std::move(linked);
}

void* create_link(const JitOptions& options) { return links().add(std::make_shared<Link>(Link{options})); }

void add_to_link(const void* link, std::string_view code) {
  const auto state = links().get(link);
  state->options.report_on(
      [&] { state->parts.push_back(is_object_or_archive(code) ? std::string(code) : image_in(code)); });
}

void complete_link(const void* link, void*& code, std::size_t* bytes) {
  const auto state = links().get(link);
  state->options.report_on([&] { state->result = link_device_code(state->parts); });
  code = state->result.data();
  if (bytes != nullptr) *bytes = state->result.size();
}

void destroy_link(const void* link) { links().remove(link); }

}  // namespace anywarp::driver_api
