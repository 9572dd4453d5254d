// options: -T ps_6_0 --target-env=vulkan1.2
float absent();
float later();
[[vk::ext_instruction(127)]] float negated(float value);

float unreached() { return absent(); }

float main() : SV_Target {
  return later() + negated(1) +
         absent();  // error: undefined-function
}

float later() { return 1; }
