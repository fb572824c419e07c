// A C++ exception becomes a JavaScript error with the same message.
#define NAPI_CPP_EXCEPTIONS
#define NODE_ADDON_API_CPP_EXCEPTIONS_ALL
#include <napi.h>

#include "route.h"
#include "units.h"

static void SetUnit(const Napi::CallbackInfo& info) { set_unit(info[0].As<Napi::Number>()); }

static Napi::Value Length(const Napi::CallbackInfo& info) {
  auto route = info[0].As<Napi::Float64Array>();
  if (!route.IsTypedArray() || route.TypedArrayType() != napi_float64_array ||
      route.ElementLength() % 2 != 0) {
    throw Napi::TypeError::New(info.Env(), "expected a Float64Array of x, y pairs");
  }
  return Napi::Number::New(info.Env(), route_length(route.Data(), route.ElementLength() / 2));
}

static Napi::Object Init(Napi::Env env, Napi::Object exports) {
  exports["setUnit"] = Napi::Function::New(env, SetUnit);
  exports["length"] = Napi::Function::New(env, Length);
  return exports;
}

NODE_API_MODULE(routes, Init)
