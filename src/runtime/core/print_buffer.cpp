#include "runtime/core/print_buffer.h"

#include <cstdio>

namespace anywarp::runtime {

void PrintBuffer::append(std::string_view text) {
  constexpr std::size_t kCapacity = std::size_t{1} << 20;
  const Lock lock(mutex_);
  text_ += text;
  empty_ = false;
  if (text_.size() >= kCapacity) write_out();
}

void PrintBuffer::deliver() {
  if (empty_) return;
  const Lock lock(mutex_);
  write_out();
}

void PrintBuffer::deliver_before(std::string_view report) {
  deliver();
  std::fflush(stdout);
  std::fwrite(report.data(), 1, report.size(), stderr);
  std::fflush(stderr);
}

void PrintBuffer::write_out() {
  std::fwrite(text_.data(), 1, text_.size(), stdout);
  std::fflush(stdout);
  text_.clear();
  empty_ = true;
}

}  // namespace anywarp::runtime
