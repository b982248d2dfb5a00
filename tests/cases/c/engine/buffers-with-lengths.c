// threat-model: library
#include <stdint.h>
#include <string.h>

struct header { uint8_t type; uint8_t flags; uint16_t len; };
struct reader { const uint8_t *data; size_t len; size_t pos; };

int short_header(const uint8_t *buf, size_t len)
{
    if (len < 2) return -1;
    return buf[0] + buf[3]; // finds: buffer-overread
}

int whole_header(const uint8_t *buf, size_t len)
{
    if (len < 4) return -1;
    return buf[0] + buf[3]; // safe: buffer-overread
}

int payload_unchecked(const uint8_t *buf, size_t len, uint8_t *out)
{
    if (len < 2) return -1;
    size_t n = buf[1];
    if (n > len) return -1;
    memcpy(out, buf + 2, n); // finds: buffer-overread
    return 0;
}

int payload(const uint8_t *buf, size_t len, uint8_t *out)
{
    if (len < 2) return -1;
    size_t n = buf[1];
    if (n > len - 2) return -1;
    memcpy(out, buf + 2, n); // safe: buffer-overread
    return 0;
}

int options_unchecked(const uint8_t *buf, size_t len)
{
    size_t i = 0; int s = 0;
    while (i < len) {
        s += buf[i];
        i += 2 + buf[i + 1]; // finds: buffer-overread
    }
    return s;
}

int options(const uint8_t *buf, size_t len)
{
    size_t i = 0; int s = 0;
    while (i + 1 < len) {
        s += buf[i];
        i += 2 + buf[i + 1]; // safe: buffer-overread
    }
    return s;
}

int escape_unchecked(const char *s, size_t len)
{
    const char *end = s + len;
    while (s < end) {
        if (*s == '%') {
            if (s[1] == '0') return 1; // finds: buffer-overread
        }
        s++;
    }
    return 0;
}

int escape(const char *s, size_t len)
{
    const char *end = s + len;
    while (s < end) {
        if (*s == '%' && end - s > 1) {
            if (s[1] == '0') return 1; // safe: buffer-overread
        }
        s++;
    }
    return 0;
}

int tag_unchecked(const uint8_t *p, const uint8_t *end)
{
    if (p >= end) return -1;
    if (*p & 0x80) return p[1]; // finds: buffer-overread
    return 0;
}

int tag(const uint8_t *p, const uint8_t *end)
{
    if (end - p < 2) return -1;
    if (*p & 0x80) return p[1]; // safe: buffer-overread
    return 0;
}

int word_unchecked(struct reader *r)
{
    if (r->pos >= r->len) return -1;
    int v = r->data[r->pos] << 8 | r->data[r->pos + 1]; // finds: buffer-overread
    r->pos += 2;
    return v;
}

int word(struct reader *r)
{
    if (r->pos + 2 > r->len) return -1;
    int v = r->data[r->pos] << 8 | r->data[r->pos + 1]; // safe: buffer-overread
    r->pos += 2;
    return v;
}

void name_unchecked(char *out, size_t size, const char *in)
{
    size_t n = strlen(in);
    if (n > size) return;
    memcpy(out, in, n);
    out[n] = 0; // finds: buffer-overflow
}

void name(char *out, size_t size, const char *in)
{
    size_t n = strlen(in);
    if (n >= size) return;
    memcpy(out, in, n);
    out[n] = 0; // safe: buffer-overflow
}

int cast_header(const uint8_t *buf, size_t len)
{
    const struct header *h = (const struct header *)buf;
    if (len == 0) return -1;
    return h->len; // finds: buffer-overread
}

/* Nothing here says that the length can be anything. */
int version(const uint8_t *buf, size_t len)
{
    return buf[3]; // safe: buffer-overread
}

static int has_drive(const char *text, size_t len)
{
    return len > 0 && text[0] == 'c' && text[1] == ':' && text[2] == '/'; // safe: buffer-overread
}

int (*const drive_test)(const char *, size_t) = has_drive;

/* The library's own kind of text, with its length in front. */
size_t length_of(const char *text)
{
    return text[-1]; // safe: buffer-underread
}

int classify(const char *text)
{
    static int classes[256];
    return *text ? classes[*(const unsigned char *)text] : 0; // safe: buffer-underread
}
