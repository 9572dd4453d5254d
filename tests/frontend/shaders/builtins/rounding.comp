#version 450
float justBelowAHalf[round(0.49999999999999994lf) == 0.0lf ? 1 : -1];
float large[round(4503599627370497.0lf) == 4503599627370497.0lf ? 1 : -1];
float negative[round(-1.75) == -2.0 ? 1 : -1];
float whole[mod(1.0, 0.1) == 0.0 ? 1 : -1];
void main() {}
