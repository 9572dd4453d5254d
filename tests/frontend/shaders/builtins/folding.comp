#version 460
// Built-in functions of constants are constants. An array's size of -1 would be an error.
#extension GL_EXT_shader_explicit_arithmetic_types : require

#define CHECK(name, condition) const int name = int[(condition) ? 1 : -1](0).length();
#define NEAR(a, b) (distance(a, b) < 1e-5)

CHECK(trigonometry, NEAR(sin(radians(30.0)), 0.5) && NEAR(degrees(atan(1.0, -1.0)), 135.0))
CHECK(powers, pow(2.0, 10.0) == 1024.0 && inversesqrt(0.25) == 2.0 && log2(8.0) == 3.0 && ldexp(1.5, 3) == 12.0)
CHECK(rounding, floor(-1.5) == -2.0 && trunc(-1.5) == -1.0 && roundEven(2.5) == 2.0 && fract(-0.25) == 0.75)
CHECK(modulusHasTheDivisorsSign, mod(vec2(-1, 7), 3.0) == vec2(2, 1))
CHECK(signedAndUnsigned, min(-1, 1) == -1 && min(0xFFFFFFFFu, 1u) == 1u && abs(-3) == 3 && sign(-7) == -1)
CHECK(scalarsAreWidened, clamp(ivec3(-5, 1, 9), 0, 4) == ivec3(0, 1, 4) && step(1.0, vec2(0, 1)) == vec2(0, 1))
CHECK(blending, mix(2.0, 4.0, 0.25) == 2.5 && smoothstep(0.0, 2.0, 1.0) == 0.5)
CHECK(selecting, mix(ivec2(1), ivec2(2), bvec2(false, true)) == ivec2(1, 2))
CHECK(geometry, dot(vec2(1, 2), vec2(3, 4)) == 11.0 && cross(vec3(1, 0, 0), vec3(0, 1, 0)) == vec3(0, 0, 1))
CHECK(directions, NEAR(normalize(vec2(3, 4)), vec2(0.6, 0.8)) && reflect(vec2(1, -1), vec2(0, 1)) == vec2(1, 1))
CHECK(totalReflection, refract(vec2(1, 0), vec2(0, 1), 2.0) == vec2(0))
CHECK(matrices, determinant(mat2(1, 2, 3, 4)) == -2.0 && inverse(mat2(1, 2, 3, 4)) == mat2(-2, 1, 1.5, -0.5))
CHECK(transposed, transpose(mat2x3(1, 2, 3, 4, 5, 6)) == mat3x2(1, 4, 2, 5, 3, 6))
CHECK(outer, outerProduct(vec3(1, 2, 3), vec2(1, 10)) == mat2x3(1, 2, 3, 10, 20, 30))
CHECK(byComponent, matrixCompMult(mat2(1, 2, 3, 4), mat2(2)) == mat2(2, 0, 0, 8))
CHECK(comparing, all(lessThan(uvec2(1), uvec2(2, 0x80000000u))) && !any(not(equal(bvec2(true), bvec2(true)))))
CHECK(bits, floatBitsToUint(1.0) == 0x3F800000u && bitCount(-1) == 32 && bitfieldReverse(1u) == 0x80000000u)
CHECK(fields, bitfieldExtract(0xF0, 4, 4) == -1 && bitfieldExtract(0xF0u, 4, 4) == 15u)
CHECK(insertion, bitfieldInsert(0xFFFu, 0u, 4, 4) == 0xF0Fu)
CHECK(finding, findLSB(8) == 3 && findLSB(0) == -1 && findMSB(-1) == -1 && findMSB(0xFFFFFFFFu) == 31)
CHECK(findingIn64Bits, findLSB(1ul << 40) == 40 && findMSB(-2l) == 0 && findMSB(0ul) == -1 && bitCount(-1l) == 64)
CHECK(packing, packUnorm4x8(vec4(1, 0, 2, -1)) == 0x00FF00FFu && packHalf2x16(vec2(1, -2)) == 0xC0003C00u)
CHECK(unpacking, unpackSnorm2x16(0x80007FFFu) == vec2(1, -1) && unpack8(0x01020304u) == u8vec4(4, 3, 2, 1))

void main() {}
