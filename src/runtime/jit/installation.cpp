#include "runtime/jit/installation.h"

#include <dlfcn.h>
#include <elf.h>
#include <fcntl.h>
#include <link.h>

#include <cstring>
#include <stdexcept>

#include "image/file.h"
#include "runtime/core/round_up.h"

namespace anywarp::runtime {
namespace {

namespace fs = std::filesystem;

// Linkers put the notes in the first page, so that core dumps have them.
constexpr std::size_t kHeadBytes = 4096;

/// Zeros if it lies beyond the end.
template <class Record>
Record record_at(std::string_view bytes, std::size_t offset) {
  Record record{};
  if (offset <= bytes.size() && sizeof record <= bytes.size() - offset)
    std::memcpy(&record, &bytes[offset], sizeof record);
  return record;
}

std::string_view build_id_among(std::string_view notes) {
  constexpr std::string_view kOwner(ELF_NOTE_GNU, sizeof ELF_NOTE_GNU);
  while (true) {
    const auto note = record_at<Elf64_Nhdr>(notes, 0);
    const std::size_t description = sizeof note + round_up(note.n_namesz, sizeof(Elf64_Word));
    const std::size_t end = description + round_up(note.n_descsz, sizeof(Elf64_Word));
    if (end > notes.size()) return {};
    if (note.n_type == NT_GNU_BUILD_ID && notes.substr(sizeof note, note.n_namesz) == kOwner)
      return notes.substr(description, note.n_descsz);
    notes.remove_prefix(end);
  }
}

}  // namespace

fs::path installation_root() {
  Dl_info symbol{};
  link_map* binary = nullptr;
  dladdr1(&kHeadBytes, &symbol, reinterpret_cast<void**>(&binary), RTLD_DL_LINKMAP);
  const bool in_library = binary != nullptr && *binary->l_name != '\0';
  std::error_code ignored;  // A wrong root is reported by whoever misses a file in it.
  return fs::canonical(in_library ? binary->l_name : "/proc/self/exe", ignored).parent_path().parent_path();
}

std::string build_id(const fs::path& executable) {
  const std::string head = File::open(executable, O_RDONLY).read(0, kHeadBytes);
  const auto header = record_at<Elf64_Ehdr>(head, 0);
  for (std::size_t index = 0; index < header.e_phnum; ++index) {
    const auto segment = record_at<Elf64_Phdr>(head, header.e_phoff + index * sizeof(Elf64_Phdr));
    if (segment.p_type != PT_NOTE || segment.p_offset > head.size()) continue;
    const auto id = build_id_among(std::string_view(head).substr(segment.p_offset, segment.p_filesz));
    if (!id.empty()) return std::string(id);
  }
  throw std::runtime_error(executable.string() + " has no build ID");
}

}  // namespace anywarp::runtime
