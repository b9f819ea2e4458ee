#include "api/driver_api/rtc/program.h"

#include <algorithm>

#include "api/cuda/handle_table.h"

namespace anywarp::rtc {
namespace {

using enum Result;

auto& programs() {
  return runtime::immortal<cuda::HandleTable<std::shared_ptr<Program>, cuda::HandleKind::rtc_program>>();
}

std::span<const char* const> strings(int count, const char* const* start) {
  require(count == 0 || (count > 0 && start != nullptr && std::count(start, start + count, nullptr) == 0));
  return {start, static_cast<std::size_t>(count)};
}

}  // namespace

void Program::add_name_expression(const char* expression) {
  require(expression != nullptr);
  require(!compiled_, ERROR_NO_NAME_EXPRESSIONS_AFTER_COMPILATION);
  source_.name_expressions.emplace_back(expression);
}

void Program::compile(Options (*read_options)(std::span<const char* const>), int count, const char* const* words) try {
  compiled_.reset();
  Compiled compiled = rtc::compile(source_, read_options(strings(count, words)));
  log_ = std::move(compiled.log);
  require(!compiled.image.empty(), ERROR_COMPILATION);
  compiled_ = std::move(compiled);
} catch (const BadOption& error) {
  log_ = std::string("anywarp: error: ") + error.what() + '\n';
  fail(ERROR_INVALID_OPTION);
} catch (const std::exception& error) {
  log_ = std::string("anywarp: error: ") + error.what() + '\n';
  throw;
}

const std::string& Program::lowered_name(const char* expression) const {
  require(expression != nullptr);
  require(compiled_.has_value(), ERROR_NO_LOWERED_NAMES_BEFORE_COMPILATION);
  const std::size_t index = std::ranges::find(source_.name_expressions, expression) - source_.name_expressions.begin();
  require(index < compiled_->symbols.size() && !compiled_->symbols[index].empty(), ERROR_NAME_EXPRESSION_NOT_VALID);
  return compiled_->symbols[index];
}

const Compiled& Program::compiled() const {
  require(compiled_.has_value(), ERROR_INVALID_PROGRAM);
  return *compiled_;
}

void* create_program(const char* text, const char* name, int count, const char* const* headers,
                     const char* const* header_names) {
  Source source{name != nullptr && *name != '\0' ? name : "default_program", &required(text)};
  const auto texts = strings(count, headers), names = strings(count, header_names);
  for (std::size_t i = 0; i < names.size(); ++i) source.headers.emplace(names[i], texts[i]);
  return programs().add(std::make_shared<Program>(std::move(source)));
}

std::shared_ptr<Program> program_for(const void* handle) try {
  return programs().get(handle);
} catch (const cuda::Refusal&) {
  fail(ERROR_INVALID_PROGRAM);
}

void destroy_program(const void* handle) {
  program_for(handle);
  programs().remove(handle);
}

}  // namespace anywarp::rtc
