#include "runtime/core/print_format.h"

#include <algorithm>
#include <cstdint>
#include <cstdio>
#include <cstring>
#include <cwchar>
#include <string_view>

#include "runtime/core/round_up.h"

namespace anywarp::runtime {
namespace {

/// A conversion with its arguments.
struct Conversion {
  std::string_view text;
  std::string_view flags;
  std::string_view length;
  int width = 0;
  int precision = -1;
  char letter = 0;         ///< 0 if C defines none such.
  int elements = 1;        ///< More for one of OpenCL C's vectors.
  std::uint64_t bits = 0;  ///< Of the element that was read last.

  [[nodiscard]] bool is_one_of(std::string_view letters) const { return letters.find(letter) != letters.npos; }
  [[nodiscard]] bool is_long() const { return !length.empty() && length.front() != 'h'; }
  template <class T>
  [[nodiscard]] T as() const {
    T value;
    std::memcpy(&value, &bits, sizeof(T));
    return value;
  }
};

class FormatReader {
 public:
  FormatReader(const char* format, const void* arguments, const PrintedMemory& memory)
      : memory_(memory), next_(memory.find(format)), arguments_(static_cast<const char*>(arguments)) {}

  [[nodiscard]] bool at_end() const { return *next_ == '\0'; }
  [[nodiscard]] int argument_count() const { return argument_count_; }

  std::string_view read_literal() { return take(std::strcspn(next_, "%")); }

  Conversion read_conversion() {
    const char* const start = next_++;
    Conversion conversion;
    conversion.flags = take(std::strspn(next_, "-+ #0'"));
    conversion.width = read_number();
    if (*next_ == '.') {
      ++next_;
      conversion.precision = read_number();
    }
    const bool is_vector = *next_ == 'v';
    if (is_vector) conversion.elements = read_vector_size();
    conversion.length = take(std::strspn(next_, "hljztL"));
    if (conversion.length == "hl") conversion.length = {};  // It means 32 bits, as no length does.
    if (!at_end()) conversion.letter = *next_++;
    conversion.text = {start, next_};

    if (is_vector && (conversion.elements == 1 || !conversion.is_one_of("diouxXaAeEfFgG"))) {
      conversion.letter = 0;
      conversion.elements = 1;
    }
    read_element(conversion);
    return conversion;
  }

  void read_element(Conversion& conversion) {
    if (conversion.is_one_of("diouxX")) {
      conversion.bits = read_argument(conversion.is_long() ? 8 : 4);
    } else if (conversion.is_one_of("aAeEfFgGnps")) {
      conversion.bits = read_argument(8);
      if (conversion.letter == 's')
        conversion.bits = reinterpret_cast<std::uintptr_t>(memory_.find(conversion.as<const char*>()));
    } else if (conversion.letter == 'c') {
      conversion.bits = read_argument(4);
    } else if (conversion.letter != '%') {
      conversion.letter = 0;
    }
  }

 private:
  std::string_view take(std::size_t count) {
    next_ += count;
    return {next_ - count, count};
  }

  int read_number() {
    constexpr int kLargest = 1 << 24;
    if (*next_ == '*') {
      ++next_;
      return std::clamp(static_cast<int>(read_argument(4)), -kLargest, kLargest);
    }
    int number = 0;
    for (const char digit : take(std::strspn(next_, "0123456789")))
      number = std::min(number * 10 + digit - '0', kLargest);
    return number;
  }

  /// 1 if no vector has that size.
  int read_vector_size() {
    const int size = *++next_ != '*' ? read_number() : 0;
    return size == 2 || size == 3 || size == 4 || size == 8 || size == 16 ? size : 1;
  }

  std::uint64_t read_argument(std::size_t bytes) {
    offset_ = round_up(offset_, bytes);
    std::uint64_t bits = 0;
    std::memcpy(&bits, arguments_ + offset_, bytes);
    offset_ += bytes;
    ++argument_count_;
    return bits;
  }

  const PrintedMemory& memory_;
  const char* next_;
  const char* arguments_;
  std::size_t offset_ = 0;
  int argument_count_ = 0;
};

template <class T>
void append_value(std::string& text, const Conversion& conversion, std::string_view length, T value) {
  const std::string format = "%" + std::string(conversion.flags) + "*.*" + std::string(length) + conversion.letter;
  const auto print = [&](char* to, std::size_t room) {
    return std::snprintf(to, room, format.c_str(), conversion.width, conversion.precision, value);
  };
  const std::size_t start = text.size(), count = std::max(print(nullptr, 0), 0);
  text.resize(start + count);
  print(&text[start], count + 1);
}

void append(std::string& text, const Conversion& conversion) {
  if (conversion.letter == 0) {
    text += conversion.text;
  } else if (conversion.letter == '%') {
    text += '%';
  } else if (conversion.is_one_of("aAeEfFgG")) {
    append_value(text, conversion, "", conversion.as<double>());  // A device's `long double` is a `double`.
  } else if (conversion.is_one_of("ps")) {
    append_value(text, conversion, conversion.length == "l" ? "l" : "", conversion.as<const void*>());
  } else if (conversion.letter == 'c') {
    append_value(text, conversion, conversion.length == "l" ? "l" : "", conversion.as<int>());
  } else if (conversion.letter != 'n') {
    if (conversion.is_long()) return append_value(text, conversion, "ll", conversion.as<long long>());
    append_value(text, conversion, conversion.length, conversion.as<int>());
  }
}

template <class Char>
void touch_string(const volatile Char* string, int precision) {
  for (std::size_t i = 0; i != static_cast<std::size_t>(precision) && string[i] != 0;) ++i;
}

}  // namespace

Printed format_print(const char* format, const void* arguments, const PrintedMemory& memory) {
  Printed printed;
  FormatReader reader(format, arguments, memory);
  for (printed.text = reader.read_literal(); !reader.at_end(); printed.text += reader.read_literal()) {
    Conversion conversion = reader.read_conversion();
    append(printed.text, conversion);
    for (int i = 1; i < conversion.elements; ++i) {
      reader.read_element(conversion);
      append(printed.text += ',', conversion);
    }
  }
  printed.argument_count = reader.argument_count();
  return printed;
}

void touch_print_arguments(const char* format, const void* arguments, const PrintedMemory& memory) {
  FormatReader reader(format, arguments, memory);
  for (reader.read_literal(); !reader.at_end(); reader.read_literal()) {
    Conversion conversion = reader.read_conversion();
    for (int i = 1; i < conversion.elements; ++i) reader.read_element(conversion);
    const volatile std::uint64_t bits = conversion.bits;  // Or the read of an argument that is no string would go.
    if (bits == 0 || conversion.letter != 's') continue;
    if (conversion.length == "l") {
      touch_string(conversion.as<const wchar_t*>(), conversion.precision);
    } else {
      touch_string(conversion.as<const char*>(), conversion.precision);
    }
  }
}

}  // namespace anywarp::runtime
