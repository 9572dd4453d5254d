// args: -T vs_6_0
void main(out double2 clips[123456][2][2] : SV_ClipDistance) {}  // error: module-too-large
