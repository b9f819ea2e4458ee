#include "runtime/core/settings.h"

#include <gtest/gtest.h>

#include <cstdlib>

#include "runtime/core/host.h"

namespace anywarp::runtime {
namespace {

class SettingsTest : public testing::Test {
 protected:
  void SetUp() override { TearDown(); }
  void TearDown() override {
    for (const SettingDefinition& definition : setting_definitions()) unsetenv(definition.variable);
  }

  static Settings with(const char* variable, const char* value) {
    setenv(variable, value, 1);
    return read_settings();
  }

  static std::string complaint(const char* variable, const char* value) try {
    with(variable, value);
    return "none";
  } catch (const std::invalid_argument& error) {
    unsetenv(variable);
    return error.what();
  }
};

TEST_F(SettingsTest, EmptyVariablesLeaveTheDefaults) {
  for (const SettingDefinition& definition : setting_definitions()) setenv(definition.variable, "", 1);
  const Settings settings = read_settings();
  EXPECT_EQ(settings.device, std::nullopt);
  EXPECT_EQ(settings.profiles.at(0).warp_sizes, (std::vector<std::uint32_t>{32, 4, 8, 16, 64}));
  EXPECT_EQ(settings.threads, host_threads());
  EXPECT_EQ(settings.on_abort, std::nullopt);
  EXPECT_EQ(settings.gang_width, 0U);
  EXPECT_EQ(settings.isa, host_isa());
}

TEST_F(SettingsTest, EachVariableSetsItsField) {
  EXPECT_EQ(with("ANYWARP_DEVICE", "cpu").device, Settings::Device::cpu);
  EXPECT_EQ(with("ANYWARP_WARP_SIZE", "64,8,64").warp_sizes, (std::vector<std::uint32_t>{64, 8}));
  EXPECT_EQ(with("ANYWARP_THREADS", "7").threads, 7U);
  EXPECT_EQ(with("ANYWARP_ON_ABORT", "error").on_abort, Settings::OnAbort::error);
  EXPECT_EQ(with("ANYWARP_CACHE_DIR", "a b").cache_dir, std::filesystem::current_path() / "a b");
  EXPECT_EQ(with("ANYWARP_GANG_WIDTH", "1").gang_width, 1U);
  EXPECT_EQ(with("ANYWARP_GANG_WIDTH", "auto").gang_width, 0U);
  EXPECT_EQ(with("ANYWARP_ISA", "baseline").isa, Isa::baseline);
  EXPECT_EQ(with("ANYWARP_GPU_OPTIMIZATION", "0").gpu_optimization, 0U);
}

TEST_F(SettingsTest, ABadValueIsNamedWithTheGoodOnes) {
  EXPECT_EQ(complaint("ANYWARP_WARP_SIZE", "32,48"), "ANYWARP_WARP_SIZE: '48' is not valid; use 4, 8, 16, 32 or 64");
  EXPECT_EQ(complaint("ANYWARP_WARP_SIZE", "32,"), "ANYWARP_WARP_SIZE: '' is not valid; use 4, 8, 16, 32 or 64");
  EXPECT_EQ(complaint("ANYWARP_ON_ABORT", "{}"), "ANYWARP_ON_ABORT: '{}' is not valid; use abort or error");
  for (const std::string bad : {"0", "-1", "2x", "1.5", "8193", "4294967297"})
    EXPECT_EQ(complaint("ANYWARP_THREADS", bad.c_str()),
              "ANYWARP_THREADS: '" + bad + "' is not valid; use a number from 1 to 8192");
}

TEST_F(SettingsTest, WhatOnlyTheCpuCanDoHidesGpusOrIsAnError) {
  EXPECT_FALSE(read_settings().hides_gpus);
  setenv("ANYWARP_WARP_SIZE", "32,64", 1);
  EXPECT_TRUE(read_settings().hides_gpus);
  EXPECT_EQ(complaint("ANYWARP_DEVICE", "gpu"),
            "--device gpu (ANYWARP_DEVICE): an NVIDIA GPU has no warp size 64 (ANYWARP_WARP_SIZE); use cpu");
}

TEST_F(SettingsTest, TheCacheIsWhereXdgPutsIt) {
  setenv("HOME", "/home/user", 1);
  EXPECT_EQ(with("XDG_CACHE_HOME", "/caches").cache_dir, "/caches/anywarp");
  EXPECT_EQ(with("XDG_CACHE_HOME", "relative").cache_dir, "/home/user/.cache/anywarp");
  EXPECT_EQ(with("HOME", "").cache_dir, "");
}

}  // namespace
}  // namespace anywarp::runtime
