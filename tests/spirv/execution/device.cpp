#include "tests/spirv/execution/device.h"

#if SHADERD_HAS_VULKAN

#include <vulkan/vulkan.h>

#include <array>
#include <cstdlib>
#include <cstring>
#include <filesystem>
#include <stdexcept>
#include <string>

namespace shaderd::test {
namespace {

void check(VkResult result) {
  if (result != VK_SUCCESS) {
    throw std::runtime_error("Vulkan error " + std::to_string(result));
  }
}

template <typename Container>
std::uint32_t countOf(const Container& container) {
  return static_cast<std::uint32_t>(container.size());
}

std::filesystem::path currentDriver() {
  const char* tools = std::getenv("SHADERD_TOOLS");
  return std::filesystem::path(tools != nullptr ? tools : "") / "lavapipe/share/vulkan/icd.d/lvp_icd.x86_64.json";
}

VkSamplerAddressMode addressModeOf(std::string_view wrap) {
  const std::map<std::string_view, VkSamplerAddressMode> modes = {{"repeat", VK_SAMPLER_ADDRESS_MODE_REPEAT},
                                                                  {"mirror", VK_SAMPLER_ADDRESS_MODE_MIRRORED_REPEAT},
                                                                  {"clamp", VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE},
                                                                  {"border", VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_BORDER}};
  return modes.at(wrap);
}

/// The instance lasts as long as the process.
VkPhysicalDevice findProcessorDevice() {
  if (hasCurrentDriver()) {
    setenv("VK_ICD_FILENAMES", currentDriver().c_str(), 1);
  }
  const VkApplicationInfo application{.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO, .apiVersion = VK_API_VERSION_1_3};
  const VkInstanceCreateInfo info{.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO, .pApplicationInfo = &application};
  static VkInstance instance = VK_NULL_HANDLE;
  if (vkCreateInstance(&info, nullptr, &instance) != VK_SUCCESS) {
    return VK_NULL_HANDLE;
  }
  std::uint32_t count = 0;
  vkEnumeratePhysicalDevices(instance, &count, nullptr);
  std::vector<VkPhysicalDevice> devices(count);
  vkEnumeratePhysicalDevices(instance, &count, devices.data());
  for (VkPhysicalDevice device : devices) {
    VkPhysicalDeviceProperties properties{};
    vkGetPhysicalDeviceProperties(device, &properties);
    if (properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU) {
      return device;
    }
  }
  return VK_NULL_HANDLE;
}

/// The objects of one dispatch. Lavapipe has one queue family and one memory type, which the host can see.
class Job {
 public:
  explicit Job(VkPhysicalDevice physical) {
    VkPhysicalDeviceFeatures features{};
    vkGetPhysicalDeviceFeatures(physical, &features);
    const float priority = 1;
    const VkDeviceQueueCreateInfo queue{
        .sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO, .queueCount = 1, .pQueuePriorities = &priority};
    const VkDeviceCreateInfo info{.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                                  .queueCreateInfoCount = 1,
                                  .pQueueCreateInfos = &queue,
                                  .pEnabledFeatures = &features};
    check(vkCreateDevice(physical, &info, nullptr, &device_));
  }

  ~Job() {
    vkDestroyCommandPool(device_, commandPool_, nullptr);
    vkDestroyPipeline(device_, pipeline_, nullptr);
    vkDestroyShaderModule(device_, shader_, nullptr);
    vkDestroyPipelineLayout(device_, pipelineLayout_, nullptr);
    vkDestroyDescriptorPool(device_, descriptorPool_, nullptr);
    vkDestroyDescriptorSetLayout(device_, setLayout_, nullptr);
    for (const Texture& texture : textures_) {
      vkDestroySampler(device_, texture.sampler, nullptr);
      vkDestroyImageView(device_, texture.view, nullptr);
      vkDestroyImage(device_, texture.image, nullptr);
      vkFreeMemory(device_, texture.memory, nullptr);
    }
    for (const Buffer& buffer : buffers_) {
      vkDestroyBuffer(device_, buffer.handle, nullptr);
      vkFreeMemory(device_, buffer.memory, nullptr);
    }
    vkDestroyDevice(device_, nullptr);
  }

  Job(const Job&) = delete;
  Job& operator=(const Job&) = delete;

  std::vector<Words> run(std::string_view module, const Dispatch& dispatch) {
    for (const Words& words : dispatch.buffers) {
      addBuffer(words);
    }
    for (const DeviceTexture& texture : dispatch.textures) {
      addTexture(texture);
    }
    makeDescriptors(dispatch);
    makePipeline(module, dispatch);
    submit();
    std::vector<Words> results = dispatch.buffers;
    for (std::size_t index = 0; index < results.size(); ++index) {
      std::memcpy(results[index].data(), buffers_[index].contents, results[index].size() * sizeof(std::uint32_t));
    }
    return results;
  }

 private:
  struct Buffer {
    VkBuffer handle = VK_NULL_HANDLE;
    VkDeviceMemory memory = VK_NULL_HANDLE;
    void* contents = nullptr;
  };

  struct Texture {
    VkImage image = VK_NULL_HANDLE;
    VkDeviceMemory memory = VK_NULL_HANDLE;
    VkImageView view = VK_NULL_HANDLE;
    VkSampler sampler = VK_NULL_HANDLE;
    VkImageSubresourceRange whole{};
    /// The buffer that it is filled from, level by level.
    VkBuffer texels = VK_NULL_HANDLE;
    std::vector<VkBufferImageCopy> copies;
  };

  void addBuffer(const Words& words) {
    Buffer& buffer = buffers_.emplace_back();
    const VkBufferCreateInfo info{.sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
                                  .size = words.size() * sizeof(std::uint32_t),
                                  .usage = VK_BUFFER_USAGE_STORAGE_BUFFER_BIT | VK_BUFFER_USAGE_TRANSFER_SRC_BIT};
    check(vkCreateBuffer(device_, &info, nullptr, &buffer.handle));
    VkMemoryRequirements needs{};
    vkGetBufferMemoryRequirements(device_, buffer.handle, &needs);
    const VkMemoryAllocateInfo allocation{.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
                                          .allocationSize = needs.size};
    check(vkAllocateMemory(device_, &allocation, nullptr, &buffer.memory));
    check(vkBindBufferMemory(device_, buffer.handle, buffer.memory, 0));
    check(vkMapMemory(device_, buffer.memory, 0, VK_WHOLE_SIZE, 0, &buffer.contents));
    std::memcpy(buffer.contents, words.data(), info.size);
  }

  void addTexture(const DeviceTexture& given) {
    using Kind = DeviceTexture::Kind;
    Texture& texture = textures_.emplace_back();
    const bool isVolume = given.kind == Kind::Volume;
    const VkImageAspectFlags aspect = given.isShadow ? VK_IMAGE_ASPECT_DEPTH_BIT : VK_IMAGE_ASPECT_COLOR_BIT;
    Words words;
    for (const spirv::run::ImageLevel& level : given.image.levels) {
      const auto side = [&level](int axis) { return static_cast<std::uint32_t>(level.size[axis]); };
      texture.copies.push_back({.bufferOffset = words.size() * sizeof(std::uint32_t),
                                .imageSubresource = {aspect, countOf(texture.copies), 0, isVolume ? 1 : side(2)},
                                .imageExtent = {side(0), side(1), isVolume ? side(2) : 1}});
      for (const spirv::run::Texel& texel : level.texels) {
        words.insert(words.end(), texel.begin(), given.isShadow ? texel.begin() + 1 : texel.end());
      }
    }
    addBuffer(words);
    texture.texels = buffers_.back().handle;
    texture.whole = {aspect, 0, countOf(texture.copies), 0, texture.copies[0].imageSubresource.layerCount};
    const VkImageCreateInfo image{
        .sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
        .flags = given.kind == Kind::Cube ? VkImageCreateFlags{VK_IMAGE_CREATE_CUBE_COMPATIBLE_BIT} : 0,
        .imageType = isVolume ? VK_IMAGE_TYPE_3D : VK_IMAGE_TYPE_2D,
        .format = given.isShadow ? VK_FORMAT_D32_SFLOAT : VK_FORMAT_R32G32B32A32_SFLOAT,
        .extent = texture.copies[0].imageExtent,
        .mipLevels = texture.whole.levelCount,
        .arrayLayers = texture.whole.layerCount,
        .samples = VK_SAMPLE_COUNT_1_BIT,
        .usage = VK_IMAGE_USAGE_TRANSFER_DST_BIT |
                 (given.kind == Kind::Storage ? VK_IMAGE_USAGE_STORAGE_BIT : VK_IMAGE_USAGE_SAMPLED_BIT) | 0U};
    check(vkCreateImage(device_, &image, nullptr, &texture.image));
    VkMemoryRequirements needs{};
    vkGetImageMemoryRequirements(device_, texture.image, &needs);
    const VkMemoryAllocateInfo allocation{.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
                                          .allocationSize = needs.size};
    check(vkAllocateMemory(device_, &allocation, nullptr, &texture.memory));
    check(vkBindImageMemory(device_, texture.image, texture.memory, 0));
    constexpr std::array kViews = {VK_IMAGE_VIEW_TYPE_2D, VK_IMAGE_VIEW_TYPE_2D_ARRAY, VK_IMAGE_VIEW_TYPE_3D,
                                   VK_IMAGE_VIEW_TYPE_CUBE, VK_IMAGE_VIEW_TYPE_2D};
    const VkImageViewCreateInfo view{.sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
                                     .image = texture.image,
                                     .viewType = kViews.at(static_cast<std::size_t>(given.kind)),
                                     .format = image.format,
                                     .subresourceRange = texture.whole};
    check(vkCreateImageView(device_, &view, nullptr, &texture.view));
    texture.sampler = makeSampler(given);
  }

  VkSampler makeSampler(const DeviceTexture& given) {
    const bool isLinear = given.filter == "linear";
    const VkSamplerAddressMode wrap = addressModeOf(given.wrap);
    const VkSamplerCreateInfo info{
        .sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
        .magFilter = isLinear ? VK_FILTER_LINEAR : VK_FILTER_NEAREST,
        .minFilter = isLinear ? VK_FILTER_LINEAR : VK_FILTER_NEAREST,
        .mipmapMode = isLinear ? VK_SAMPLER_MIPMAP_MODE_LINEAR : VK_SAMPLER_MIPMAP_MODE_NEAREST,
        .addressModeU = wrap,
        .addressModeV = wrap,
        .addressModeW = wrap,
        .compareEnable = given.isShadow ? VK_TRUE : VK_FALSE,
        .compareOp = VK_COMPARE_OP_LESS_OR_EQUAL,
        .maxLod = VK_LOD_CLAMP_NONE};
    VkSampler sampler = VK_NULL_HANDLE;
    check(vkCreateSampler(device_, &info, nullptr, &sampler));
    return sampler;
  }

  void fillTextures(VkCommandBuffer commands) {
    for (const Texture& texture : textures_) {
      const VkImageMemoryBarrier barrier{.sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
                                         .newLayout = VK_IMAGE_LAYOUT_GENERAL,
                                         .image = texture.image,
                                         .subresourceRange = texture.whole};
      vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, 0, 0,
                           nullptr, 0, nullptr, 1, &barrier);
      vkCmdCopyBufferToImage(commands, texture.texels, texture.image, VK_IMAGE_LAYOUT_GENERAL, countOf(texture.copies),
                             texture.copies.data());
    }
    const VkMemoryBarrier filled{VK_STRUCTURE_TYPE_MEMORY_BARRIER, nullptr, VK_ACCESS_TRANSFER_WRITE_BIT,
                                 VK_ACCESS_SHADER_READ_BIT};
    vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, 0, 1,
                         &filled, 0, nullptr, 0, nullptr);
  }

  void makeDescriptors(const Dispatch& dispatch) {
    std::vector<VkDescriptorPoolSize> sizes(dispatch.buffers.size(), {VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, 1});
    for (const DeviceTexture& texture : dispatch.textures) {
      sizes.push_back({texture.kind == DeviceTexture::Kind::Storage ? VK_DESCRIPTOR_TYPE_STORAGE_IMAGE
                                                                    : VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER,
                       1});
    }
    std::vector<VkDescriptorSetLayoutBinding> bindings;
    for (const VkDescriptorPoolSize& size : sizes) {
      bindings.push_back({countOf(bindings), size.type, 1, VK_SHADER_STAGE_COMPUTE_BIT});
    }
    const VkDescriptorSetLayoutCreateInfo layout{.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
                                                 .bindingCount = countOf(bindings),
                                                 .pBindings = bindings.data()};
    check(vkCreateDescriptorSetLayout(device_, &layout, nullptr, &setLayout_));
    const VkDescriptorPoolCreateInfo pool{.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
                                          .maxSets = 1,
                                          .poolSizeCount = countOf(sizes),
                                          .pPoolSizes = sizes.data()};
    check(vkCreateDescriptorPool(device_, &pool, nullptr, &descriptorPool_));
    const VkDescriptorSetAllocateInfo allocation{.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
                                                 .descriptorPool = descriptorPool_,
                                                 .descriptorSetCount = 1,
                                                 .pSetLayouts = &setLayout_};
    check(vkAllocateDescriptorSets(device_, &allocation, &set_));
    for (std::uint32_t index = 0; index < sizes.size(); ++index) {
      const VkDescriptorBufferInfo buffer{buffers_[index].handle, 0, VK_WHOLE_SIZE};
      const Texture texture = index < dispatch.buffers.size() ? Texture() : textures_[index - dispatch.buffers.size()];
      const VkDescriptorImageInfo image{texture.sampler, texture.view, VK_IMAGE_LAYOUT_GENERAL};
      const VkWriteDescriptorSet write{.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                       .dstSet = set_,
                                       .dstBinding = index,
                                       .descriptorCount = 1,
                                       .descriptorType = sizes[index].type,
                                       .pImageInfo = &image,
                                       .pBufferInfo = &buffer};
      vkUpdateDescriptorSets(device_, 1, &write, 0, nullptr);
    }
  }

  void makePipeline(std::string_view module, const Dispatch& dispatch) {
    Words code(module.size() / sizeof(std::uint32_t));
    std::memcpy(code.data(), module.data(), module.size());
    const VkShaderModuleCreateInfo shader{
        .sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO, .codeSize = module.size(), .pCode = code.data()};
    check(vkCreateShaderModule(device_, &shader, nullptr, &shader_));
    const VkPipelineLayoutCreateInfo layout{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO, .setLayoutCount = 1, .pSetLayouts = &setLayout_};
    check(vkCreatePipelineLayout(device_, &layout, nullptr, &pipelineLayout_));
    std::vector<VkSpecializationMapEntry> entries;
    Words values;
    for (const auto& [id, value] : dispatch.constants) {
      entries.push_back({id, static_cast<std::uint32_t>(values.size() * sizeof(value)), sizeof(value)});
      values.push_back(value);
    }
    const VkSpecializationInfo specialization{countOf(entries), entries.data(), values.size() * sizeof(std::uint32_t),
                                              values.data()};
    const VkComputePipelineCreateInfo pipeline{.sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
                                               .stage = {.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                                                         .stage = VK_SHADER_STAGE_COMPUTE_BIT,
                                                         .module = shader_,
                                                         .pName = "main",
                                                         .pSpecializationInfo = &specialization},
                                               .layout = pipelineLayout_};
    check(vkCreateComputePipelines(device_, VK_NULL_HANDLE, 1, &pipeline, nullptr, &pipeline_));
  }

  void submit() {
    const VkCommandPoolCreateInfo pool{.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO};
    check(vkCreateCommandPool(device_, &pool, nullptr, &commandPool_));
    const VkCommandBufferAllocateInfo allocation{
        .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO, .commandPool = commandPool_, .commandBufferCount = 1};
    VkCommandBuffer commands = VK_NULL_HANDLE;
    check(vkAllocateCommandBuffers(device_, &allocation, &commands));
    const VkCommandBufferBeginInfo begin{.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO};
    check(vkBeginCommandBuffer(commands, &begin));
    fillTextures(commands);
    vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_COMPUTE, pipeline_);
    vkCmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_COMPUTE, pipelineLayout_, 0, 1, &set_, 0, nullptr);
    vkCmdDispatch(commands, 1, 1, 1);
    check(vkEndCommandBuffer(commands));
    VkQueue queue = VK_NULL_HANDLE;
    vkGetDeviceQueue(device_, 0, 0, &queue);
    const VkSubmitInfo work{
        .sType = VK_STRUCTURE_TYPE_SUBMIT_INFO, .commandBufferCount = 1, .pCommandBuffers = &commands};
    check(vkQueueSubmit(queue, 1, &work, VK_NULL_HANDLE));
    check(vkQueueWaitIdle(queue));
  }

  VkDevice device_ = VK_NULL_HANDLE;
  std::vector<Buffer> buffers_;
  std::vector<Texture> textures_;
  VkDescriptorSetLayout setLayout_ = VK_NULL_HANDLE;
  VkDescriptorPool descriptorPool_ = VK_NULL_HANDLE;
  VkDescriptorSet set_ = VK_NULL_HANDLE;
  VkShaderModule shader_ = VK_NULL_HANDLE;
  VkPipelineLayout pipelineLayout_ = VK_NULL_HANDLE;
  VkPipeline pipeline_ = VK_NULL_HANDLE;
  VkCommandPool commandPool_ = VK_NULL_HANDLE;
};

}  // namespace

bool hasCurrentDriver() {
  return std::filesystem::exists(currentDriver());
}

std::optional<std::vector<Words>> runOnDevice(std::string_view module, const Dispatch& dispatch) {
  static VkPhysicalDevice physical = findProcessorDevice();
  if (physical == VK_NULL_HANDLE) {
    return std::nullopt;
  }
  return Job(physical).run(module, dispatch);
}

}  // namespace shaderd::test

#else

bool shaderd::test::hasCurrentDriver() {
  return false;
}

std::optional<std::vector<shaderd::test::Words>> shaderd::test::runOnDevice(std::string_view /*module*/,
                                                                            const Dispatch& /*dispatch*/) {
  return std::nullopt;
}

#endif
