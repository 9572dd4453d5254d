@block noise
float noise(float x) { return fract(x * 43.5); }
@end
