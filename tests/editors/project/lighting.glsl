float diffuse(vec3 surface, vec3 toLight) {
    return max(dot(normalize(surface), toLight), 0.125);
}

float rim(vec3 surface, vec3 toEye) {
    return pow(1.0 - dot(surface, toEye), 4.0);
}
