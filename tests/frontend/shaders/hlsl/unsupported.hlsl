namespace Lights {}
namespace Short = Lights;  // error: unsupported
#if __has_include_next(<more.hlsli>)  // error: unsupported
#endif
float after() { return 1; }
