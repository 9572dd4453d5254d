// args: -T vs_6_0
void main(out double2 clips[200000000][2][2] : SV_ClipDistance) {}  // error: module-too-large
