// Models of the C++ library. The analysis runs them in place, so they have no loops and few branches.
// A function that nothing declares, such as `__any`, gives an unknown value.
// `__is_plain(sizeof(T))` says whether T has no destructor to run. `move` and `forward` are built in.

namespace std {

template <class T> struct initializer_list {
    const T *items;
    size_t length;
    size_t size() { return length; }
    const T *begin() { return items; }
    const T *end() { return items + length; }
};

template <class A, class B> struct pair {
    A first;
    B second;
    pair() : first(), second() {}
    pair(A a, B b) : first(std::move(a)), second(std::move(b)) {}
    template <class C, class D> pair(const pair<C, D> &other) : first(other.first), second(other.second) {}
};

template <class A, class B> pair<A, B> make_pair(A a, B b) { return pair<A, B>(std::move(a), std::move(b)); }

// It moves the bytes, so that no object is copied or destroyed.
template <class T> void swap(T &a, T &b) { __swap(a, b); }

template <class T, class U> T exchange(T &place, U value) {
    T old = std::move(place);
    place = std::move(value);
    return old;
}

template <class T> T min(T a, T b) { return b < a ? b : a; }
template <class T> T max(T a, T b) { return a < b ? b : a; }
template <class T> T clamp(T value, T low, T high) { return value < low ? low : high < value ? high : value; }
template <class T> T *addressof(T &value) { return &value; }

template <class T, size_t N> size_t size(T (&items)[N]) { return N; }
template <class T, size_t N> T *begin(T (&items)[N]) { return items; }
template <class T, size_t N> T *end(T (&items)[N]) { return items + N; }
template <class T> ptrdiff_t distance(T *first, T *last) { return last - first; }

template <class T> T *copy_n(const T *first, size_t count, T *to) {
    if (__is_plain(sizeof(T))) memmove(to, first, count * sizeof(T));
    else __assign_elements(to, first);
    return to + count;
}
template <class T> T *copy(const T *first, const T *last, T *to) { return copy_n(first, last - first, to); }

template <class T, class U> T *fill_n(T *first, size_t count, U value) {
    if (sizeof(T) == 1) memset(first, value, count);
    else if (__is_plain(sizeof(T))) memset(first, value == 0 ? 0 : (int)__any(), count * sizeof(T));
    else __assign_elements(first, value);
    return first + count;
}
template <class T, class U> void fill(T *first, T *last, U value) { fill_n(first, last - first, value); }

template <class T> struct numeric_limits {
    static T max() { return (T)__highest(sizeof(T)); }
    static T min() { return (T)__lowest(sizeof(T)); }
    static T lowest() { return (T)__lowest(sizeof(T)); }
};

}
