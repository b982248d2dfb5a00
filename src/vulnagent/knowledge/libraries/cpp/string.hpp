// A string is a buffer that just holds its text. Its length is the text's, which ties `size` to `c_str`.

namespace std {

size_t __length(const char *text) { return strlen(text); }
size_t __length(const wchar_t *text) { return wcslen(text); }
void __copy(char *to, const char *from) { strcpy(to, from); }
void __copy(wchar_t *to, const wchar_t *from) { wcscpy(to, from); }
void __join(char *to, const char *from) { strcat(to, from); }
void __join(wchar_t *to, const wchar_t *from) { wcscat(to, from); }
void __fill(char *to, char letter, size_t count) { memset(to, letter ? letter : ' ', count); }
void __fill(wchar_t *to, wchar_t letter, size_t count) { wmemset(to, letter ? letter : L' ', count); }
int __compare(const char *a, const char *b) { return strcmp(a, b); }
int __compare(const wchar_t *a, const wchar_t *b) { return wcscmp(a, b); }
char *__search(const char *text, const char *part) { return strstr(text, part); }
char *__search(const char *text, char letter) { return strchr(text, letter); }
wchar_t *__search(const wchar_t *text, const wchar_t *part) { return wcsstr(text, part); }
wchar_t *__search(const wchar_t *text, wchar_t letter) { return wcschr(text, letter); }
char *__search_any(const char *text, const char *letters) { return strpbrk(text, letters); }
wchar_t *__search_any(const wchar_t *text, const wchar_t *letters) { return wcspbrk(text, letters); }

template <class C> struct basic_string {
    typedef size_t size_type;
    typedef C value_type, *iterator, *const_iterator;
    static const size_t npos = -1;
    C *text;

    basic_string() : text(new C[1]) { text[0] = 0; }
    basic_string(const C *from) : text(new C[__length(from) + 1]) { __copy(text, from); }
    basic_string(const basic_string &other) : text(new C[__length(other.text) + 1]) { __copy(text, other.text); }
    basic_string(const C *from, size_t count) { take(from, count); }
    basic_string(const C *first, const C *last) { take(first, last - first); }
    basic_string(size_t count, C letter) : text(new C[count + 1]) {
        __fill(text, letter, count);
        text[count] = 0;
    }
    ~basic_string() { delete[] text; }
    void take(const C *from, size_t count) {
        text = new C[count + 1];
        memcpy(text, from, count * sizeof(C));
        text[count] = 0;
    }

    basic_string &operator=(basic_string other) {
        __swap(text, other.text);
        return *this;
    }
    basic_string &operator=(C letter) { return *this = basic_string(1, letter); }
    basic_string &assign(basic_string other) {
        __swap(text, other.text);
        return *this;
    }
    basic_string &assign(const C *from, size_t count) { return *this = basic_string(from, count); }
    basic_string &assign(size_t count, C letter) { return *this = basic_string(count, letter); }
    void swap(basic_string &other) { __swap(text, other.text); }
    void clear() { text[0] = 0; }
    void reserve(size_t count) {}
    void resize(size_t count, C letter = 0) {
        size_t old = __length(text);
        text = (C *)__reallocate(text, (count + 1) * sizeof(C));
        if (old < count) __fill(text + old, letter, count - old);
        text[count] = 0;
    }

    basic_string &append(const C *more) {
        C *joined = new C[__length(text) + __length(more) + 1];
        __copy(joined, text);
        __join(joined, more);
        delete[] text;
        text = joined;
        return *this;
    }
    basic_string &append(const basic_string &more) { return append(more.text); }
    basic_string &append(const C *more, size_t count) { return append(basic_string(more, count).text); }
    basic_string &append(size_t count, C letter) { return append(basic_string(count, letter).text); }
    basic_string &operator+=(const C *more) { return append(more); }
    basic_string &operator+=(const basic_string &more) { return append(more.text); }
    basic_string &operator+=(C letter) { return append(1, letter); }
    void push_back(C letter) { append(1, letter); }
    void pop_back() { text[__length(text) - 1] = 0; }

    const C *c_str() { return text; }
    C *data() { return text; }
    C *begin() { return text; }
    C *end() { return text + __length(text); }
    size_t size() { return __length(text); }
    size_t length() { return __length(text); }
    bool empty() { return __length(text) == 0; }
    C &operator[](size_t index) { return text[index]; }
    C &front() { return text[0]; }
    C &back() { return text[__length(text) - 1]; }
    C &at(size_t index) {
        if (index >= __length(text)) throw 0;
        return text[index];
    }
    basic_string substr(size_t start = 0, size_t count = npos) {
        size_t length = __length(text);
        if (start > length) throw 0;
        return count >= length - start ? basic_string(text + start) : basic_string(text + start, count);
    }
    size_t copy(C *to, size_t count, size_t start = 0) {
        size_t left = __length(text) - start;
        memcpy(to, text + start, (count < left ? count : left) * sizeof(C));
        return count < left ? count : left;
    }

    size_t place(const C *found) { return found ? found - text : npos; }
    size_t find(const C *part) { return place(__search(text, part)); }
    size_t find(C letter) { return place(__search(text, letter)); }
    size_t find(const basic_string &part) { return place(__search(text, part.text)); }
    size_t find_first_of(const C *letters) { return place(__search_any(text, letters)); }
    // These only read, which an unknown call would not promise.
    template <class P> size_t find(const P &part, size_t start) { return (size_t)__any(); }
    template <class P> size_t rfind(const P &part, size_t start = npos) { return (size_t)__any(); }
    template <class P> size_t find_last_of(const P &letters, size_t start = npos) { return (size_t)__any(); }
    template <class P> size_t find_first_not_of(const P &letters, size_t start = 0) { return (size_t)__any(); }
    template <class P> size_t find_last_not_of(const P &letters, size_t start = npos) { return (size_t)__any(); }
    int compare(const C *other) { return __compare(text, other); }
    int compare(const basic_string &other) { return __compare(text, other.text); }
    bool operator==(const C *other) { return __compare(text, other) == 0; }
    bool operator==(const basic_string &other) { return __compare(text, other.text) == 0; }
    bool operator<(const basic_string &other) { return __compare(text, other.text) < 0; }

    friend bool operator==(const C *a, const basic_string &b) { return __compare(a, b.text) == 0; }
    friend basic_string operator+(basic_string a, const C *b) {
        a.append(b);
        return a;
    }
    friend basic_string operator+(basic_string a, const basic_string &b) {
        a.append(b.text);
        return a;
    }
    friend basic_string operator+(basic_string a, C letter) {
        a.append(1, letter);
        return a;
    }
};

typedef basic_string<char> string;
typedef basic_string<wchar_t> wstring;

struct string_view {
    const char *text;
    size_t count;
    string_view() : text(""), count(0) {}
    string_view(const char *from) : text(from), count(strlen(from)) {}
    string_view(const char *from, size_t length) : text(from), count(length) {}
    string_view(const string &from) : text(from.text), count(strlen(from.text)) {}
    operator string() { return string(text, count); }
    const char *data() { return text; }
    const char *begin() { return text; }
    const char *end() { return text + count; }
    size_t size() { return count; }
    size_t length() { return count; }
    bool empty() { return count == 0; }
    const char &operator[](size_t index) { return text[index]; }
};

int stoi(const string &digits, size_t *used = nullptr, int base = 10) { return atoi(digits.text); }
long stol(const string &digits, size_t *used = nullptr, int base = 10) { return atol(digits.text); }
long long stoll(const string &digits, size_t *used = nullptr, int base = 10) { return atoll(digits.text); }
size_t stoul(const string &digits, size_t *used = nullptr, int base = 10) { return strtoul(digits.text, 0, base); }
size_t stoull(const string &digits, size_t *used = nullptr, int base = 10) { return strtoul(digits.text, 0, base); }
double stod(const string &digits, size_t *used = nullptr) { return atof(digits.text); }

template <class T> string to_string(T number) {
    char digits[24];
    snprintf(digits, sizeof digits, "%ld", (long)number);
    return string(digits);
}

}
