#include "runtime/core/textures.h"

#include <cmath>
#include <cstdint>
#include <string>

namespace anywarp::runtime {

const abi::Curve& srgb_curve() {
  static const abi::Curve curve = [] {
    const auto linear = [](double code) {
      const double c = code / 255;
      return static_cast<float>(c <= 0.04045 ? c / 12.92 : std::pow((c + 0.055) / 1.055, 2.4));
    };
    abi::Curve made{};
    for (std::size_t code = 1; code < std::size(made.value); ++code) {
      made.value[code] = linear(static_cast<double>(code));
      made.threshold[code] = linear(static_cast<double>(code) - 0.5);
    }
    return made;
  }();
  return curve;
}

std::shared_ptr<const abi::Texture> place_texture(Device& device, abi::Texture texture, const std::byte* texels) {
  const std::string_view curve(reinterpret_cast<const char*>(texture.curve),
                               texture.curve != 0 ? sizeof(abi::Curve) : 0);
  const std::shared_ptr<std::byte> memory = device.allocate(sizeof texture + curve.size(), MemoryKind::device);
  texture.address = reinterpret_cast<std::uintptr_t>(texels);
  if (!curve.empty()) texture.curve = reinterpret_cast<std::uintptr_t>(memory.get() + sizeof texture);
  const std::string bytes = std::string(reinterpret_cast<const char*>(&texture), sizeof texture).append(curve);
  device.initialize(memory.get(), bytes.size(), bytes);
  return std::reinterpret_pointer_cast<const abi::Texture>(memory);
}

}  // namespace anywarp::runtime
