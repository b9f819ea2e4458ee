#include "api/cuda/graphs/user_objects.h"

#include <climits>

#include "api/cuda/handle_table.h"

namespace anywarp::cuda {

class UserObject : public Handled<UserObject, HandleKind::user_object>,
                   public std::enable_shared_from_this<UserObject> {
 public:
  UserObject(void* data, void (*destroy)(void*)) : data_(data), destroy_(destroy) {}
  ~UserObject() { destroy_(data_); }

 private:
  void* data_;
  void (*destroy_)(void*);
};

namespace {

struct Program {
  runtime::Mutex mutex;
  UserObjectReferences references;
};

Program& program() { return runtime::immortal<Program>(); }

void check_count(unsigned references) { require(references != 0 && references <= INT_MAX); }

}  // namespace

void UserObjectReferences::retain(const void* handle, unsigned references) {
  check_count(references);
  counts_[UserObject::of(handle).shared_from_this()] += references;
}

std::shared_ptr<UserObject> UserObjectReferences::release(const void* handle, unsigned references) {
  check_count(references);
  std::shared_ptr<UserObject> object = UserObject::of(handle).shared_from_this();
  const auto found = counts_.find(object);
  require(found != counts_.end() && found->second >= references);
  if ((found->second -= references) == 0) counts_.erase(found);
  return object;
}

void UserObjectReferences::take(const void* handle, unsigned references) {
  const runtime::Lock lock(program().mutex);
  counts_[program().references.release(handle, references)] += references;
}

void* create_user_object(void* data, void (*destroy)(void*), unsigned references) {
  require(destroy != nullptr);
  check_count(references);
  const auto object = std::make_shared<UserObject>(data, destroy);
  retain_user_object(object->handle(), references);
  return object->handle();
}

void retain_user_object(const void* handle, unsigned references) {
  const runtime::Lock lock(program().mutex);
  program().references.retain(handle, references);
}

void release_user_object(const void* handle, unsigned references) {
  std::shared_ptr<UserObject> outlives_lock;
  const runtime::Lock lock(program().mutex);
  outlives_lock = program().references.release(handle, references);
}

}  // namespace anywarp::cuda
