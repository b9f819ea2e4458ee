#include "image/jit_protocol.h"

#include "image/message.h"

namespace anywarp {

// A binding stops compiling when a field is added, so that none can be left out of the cache's key.
void serialize(auto& archive, GpuVariant& variant) {
  auto& [capability, min_blocks, stack_bytes, stops_without_trap, print_returns_length] = variant;
  archive(capability, min_blocks, stack_bytes, stops_without_trap, print_returns_length);
}

void serialize(auto& archive, Variant& variant) {
  auto& [kernel, block, warp_size, gang_width, isa, ids_fit_int, is_whole_range, is_rounded_up, constants, is_checked,
         lanes_are_independent, is_timed, has_debugger, gpu] = variant;
  archive(kernel, block.x, block.y, block.z, warp_size, gang_width, isa, ids_fit_int, is_whole_range, is_rounded_up,
          constants, is_checked, lanes_are_independent, is_timed, has_debugger, gpu);
}

}  // namespace anywarp

namespace anywarp::jit {

void serialize(auto& archive, Compile& it) { archive(it.image, it.bitcode, it.variant); }
void serialize(auto& archive, Locate& it) { archive(it.shared_object, it.address, it.is_host_code); }
void serialize(auto& archive, Remark& it) { archive(it.kind, it.location, it.detail, it.hint); }
void serialize(auto& archive, Compiled& it) { archive(it.code, it.gang_width, it.remarks); }
void serialize(auto& archive, Refused& it) { archive(it.reason); }
void serialize(auto& /*archive*/, UnknownImage& /*it*/) {}
void serialize(auto& archive, Located& it) { archive(it.location); }

bool send(int socket, const Request& request) { return message::send(socket, request); }
bool send(int socket, const Reply& reply) { return message::send(socket, reply); }

std::optional<Request> receive_request(int socket) { return message::receive<Request>(socket); }
std::optional<Reply> receive_reply(int socket) { return message::receive<Reply>(socket); }

std::string fingerprint(const image::Hash& image, const Variant& variant) { return message::encode(image, variant); }

}  // namespace anywarp::jit
