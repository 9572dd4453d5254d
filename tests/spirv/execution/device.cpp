#include "tests/spirv/execution/device.h"

#if SHADERD_HAS_VULKAN

#include <vulkan/vulkan.h>

#include <cstring>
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

/// The instance lasts as long as the process.
VkPhysicalDevice findProcessorDevice() {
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
    makeDescriptors();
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

  void addBuffer(const Words& words) {
    Buffer& buffer = buffers_.emplace_back();
    const VkBufferCreateInfo info{.sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
                                  .size = words.size() * sizeof(std::uint32_t),
                                  .usage = VK_BUFFER_USAGE_STORAGE_BUFFER_BIT};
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

  void makeDescriptors() {
    constexpr VkDescriptorType kType = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER;
    std::vector<VkDescriptorSetLayoutBinding> bindings;
    for (std::uint32_t index = 0; index < buffers_.size(); ++index) {
      bindings.push_back({index, kType, 1, VK_SHADER_STAGE_COMPUTE_BIT});
    }
    const VkDescriptorSetLayoutCreateInfo layout{.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
                                                 .bindingCount = countOf(bindings),
                                                 .pBindings = bindings.data()};
    check(vkCreateDescriptorSetLayout(device_, &layout, nullptr, &setLayout_));
    const VkDescriptorPoolSize size{kType, countOf(bindings)};
    const VkDescriptorPoolCreateInfo pool{
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO, .maxSets = 1, .poolSizeCount = 1, .pPoolSizes = &size};
    check(vkCreateDescriptorPool(device_, &pool, nullptr, &descriptorPool_));
    const VkDescriptorSetAllocateInfo allocation{.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
                                                 .descriptorPool = descriptorPool_,
                                                 .descriptorSetCount = 1,
                                                 .pSetLayouts = &setLayout_};
    check(vkAllocateDescriptorSets(device_, &allocation, &set_));
    for (std::uint32_t index = 0; index < buffers_.size(); ++index) {
      const VkDescriptorBufferInfo buffer{buffers_[index].handle, 0, VK_WHOLE_SIZE};
      const VkWriteDescriptorSet write{.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                       .dstSet = set_,
                                       .dstBinding = index,
                                       .descriptorCount = 1,
                                       .descriptorType = kType,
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
  VkDescriptorSetLayout setLayout_ = VK_NULL_HANDLE;
  VkDescriptorPool descriptorPool_ = VK_NULL_HANDLE;
  VkDescriptorSet set_ = VK_NULL_HANDLE;
  VkShaderModule shader_ = VK_NULL_HANDLE;
  VkPipelineLayout pipelineLayout_ = VK_NULL_HANDLE;
  VkPipeline pipeline_ = VK_NULL_HANDLE;
  VkCommandPool commandPool_ = VK_NULL_HANDLE;
};

}  // namespace

std::optional<std::vector<Words>> runOnDevice(std::string_view module, const Dispatch& dispatch) {
  static VkPhysicalDevice physical = findProcessorDevice();
  if (physical == VK_NULL_HANDLE) {
    return std::nullopt;
  }
  return Job(physical).run(module, dispatch);
}

}  // namespace shaderd::test

#else

std::optional<std::vector<shaderd::test::Words>> shaderd::test::runOnDevice(std::string_view /*module*/,
                                                                            const Dispatch& /*dispatch*/) {
  return std::nullopt;
}

#endif
