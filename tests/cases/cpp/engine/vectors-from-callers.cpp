#include <vector>

int sixth_of_any(const std::vector<unsigned char> &v)
{
    if (v.empty()) return 0;
    return v[5]; // finds: buffer-overread
}

int sixth(const std::vector<unsigned char> &v)
{
    if (v.size() < 6) return 0;
    return v[5]; // safe: buffer-overread
}
