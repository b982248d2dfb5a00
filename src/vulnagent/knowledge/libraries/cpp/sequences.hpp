// The destructors of elements are never run. Where there are any, `__destroy_elements` takes over what they own.

namespace std {

template <class T, size_t N> struct array {
    typedef T value_type, *iterator, *const_iterator;
    T items[N];
    size_t size() { return N; }
    bool empty() { return N == 0; }
    T *data() { return items; }
    T *begin() { return items; }
    T *end() { return items + N; }
    T &front() { return items[0]; }
    T &back() { return items[N - 1]; }
    T &operator[](size_t index) { return items[index]; }
    T &at(size_t index) {
        if (index >= N) throw 0;
        return items[index];
    }
    void fill(T value) { fill_n(items + 0, N, value); }
};

// Its buffer holds exactly `size()` elements, unless `reserve` has made room.
template <class T, class Allocator = void> struct vector {
    typedef size_t size_type;
    typedef T value_type, *iterator, *const_iterator;
    T *items;
    size_t count, room;

    vector() { allocate(0); }
    explicit vector(size_t length) {
        allocate(length);
        prepare(0, 0);
    }
    vector(size_t length, const T &value) {
        allocate(length);
        fill_n(items, length, value);
    }
    vector(initializer_list<T> values) {
        allocate(values.length);
        memcpy(items, values.items, count * sizeof(T));
    }
    vector(const T *first, const T *last) {
        allocate(last - first);
        copy_n(first, count, items);
    }
    vector(const vector &other) {
        allocate(other.count);
        copy_n(other.items, count, items);
    }
    vector(vector &&other) {
        allocate(0);
        swap(other);
    }
    ~vector() {
        if (!__is_plain(sizeof(T))) __destroy_elements(items);
        char *bytes = (char *)items;
        delete[] bytes;
    }
    void allocate(size_t length) {
        items = (T *)new char[length * sizeof(T)];
        count = length;
        room = 0;
    }
    void prepare(size_t start, int byte) {
        if (__is_plain(sizeof(T))) memset(items + start, byte, (count - start) * sizeof(T));
        else __assign_elements(items);
    }
    void set_size(size_t length) {
        if (room == 0 || length > room) items = (T *)__reallocate(items, length * sizeof(T));
        count = length;
    }

    vector &operator=(vector other) {
        swap(other);
        return *this;
    }
    void assign(size_t length, const T &value) { *this = vector(length, value); }
    void assign(const T *first, const T *last) { *this = vector(first, last); }
    void swap(vector &other) { __swap(*this, other); }
    void reserve(size_t length) {
        if (length > count) {
            items = (T *)__reallocate(items, length * sizeof(T));
            room = length;
        }
    }
    void resize(size_t length) {
        size_t old = count;
        set_size(length);
        if (old < length) prepare(old, 0);
    }
    void resize(size_t length, T value) {
        size_t old = count;
        set_size(length);
        if (old < length) fill_n(items + old, length - old, value);
    }
    void clear() {
        if (!__is_plain(sizeof(T))) __destroy_elements(items);
        set_size(0);
    }
    T *grow() {
        set_size(count + 1);
        return items + (count - 1);
    }
    void push_back(T value) { new (grow()) T(std::move(value)); }
    T &emplace_back() { return *new (grow()) T(); }
    template <class A> T &emplace_back(A a) { return *new (grow()) T(std::move(a)); }
    template <class A, class B> T &emplace_back(A a, B b) { return *new (grow()) T(std::move(a), std::move(b)); }
    void pop_back() { --count; }
    // Neither keeps the order of the elements.
    T *insert(T *at, T value) {
        ptrdiff_t index = at - items;
        push_back(std::move(value));
        return items + index;
    }
    T *erase(T *at) { return erase(at, at + 1); }
    T *erase(T *first, T *last) {
        __assign_elements(items);
        count -= last - first;
        return first;
    }

    size_t size() { return count; }
    size_t capacity() { return room > count ? room : count; }
    bool empty() { return count == 0; }
    T *data() { return items; }
    T *begin() { return items; }
    T *end() { return items + count; }
    T *cbegin() { return items; }
    T *cend() { return items + count; }
    T &front() { return items[0]; }
    T &back() { return items[count - 1]; }
    T &operator[](size_t index) { return *(T *)__element(items + index, items, count, sizeof(T)); }
    T &at(size_t index) {
        if (index >= count) throw 0;
        return items[index];
    }
};

template <class T> struct __node {
    T value;
    __node *next, *previous;
    __node(T given) : value(std::move(given)), next(nullptr), previous(nullptr) {}
};

template <class T> struct __iterator {
    __node<T> *node;
    T &operator*() { return node->value; }
    T *operator->() { return &node->value; }
    __iterator &operator++() {
        node = node->next;
        return *this;
    }
    __iterator operator++(int) {
        __iterator old = *this;
        node = node->next;
        return old;
    }
    bool operator==(__iterator other) { return node == other.node; }
};

// An element stays where it is until it is erased.
template <class T, class Allocator = void> struct list {
    typedef size_t size_type;
    typedef T value_type;
    typedef __iterator<T> iterator, const_iterator;
    __node<T> *first, *last;
    size_t count;

    list() : first(nullptr), last(nullptr), count(0) {}
    list(initializer_list<T> values) { forget(values.items, values.length); }
    list(const list &other) {
        __node<T> *kept = __is_plain(sizeof(T)) && other.last ? new __node<T>(other.last->value) : nullptr;
        forget(other.first, other.count);
        if (kept) {
            kept->previous = (__node<T> *)__any();
            last = kept;
        }
    }
    ~list() { __destroy_elements(first); }
    void forget(const void *from, size_t length) {
        first = (__node<T> *)__any(from);
        last = (__node<T> *)__any(from);
        count = length;
    }
    list &operator=(const list &other) {
        __destroy_elements(first);
        forget(other.first, other.count);
        return *this;
    }
    void clear() {
        __destroy_elements(first);
        first = last = nullptr;
        count = 0;
    }
    void push_back(T value) {
        __node<T> *added = new __node<T>(std::move(value));
        added->previous = last;
        if (last) last->next = added;
        else first = added;
        last = added;
        ++count;
    }
    void push_front(T value) {
        __node<T> *added = new __node<T>(std::move(value));
        added->next = first;
        if (first) first->previous = added;
        else last = added;
        first = added;
        ++count;
    }
    void emplace_back(T value) { push_back(std::move(value)); }
    iterator erase(iterator at) {
        __node<T> *next = at.node->next, *previous = at.node->previous;
        if (previous) previous->next = next;
        else first = next;
        if (next) next->previous = previous;
        else last = previous;
        --count;
        delete at.node;
        return iterator{next};
    }
    void pop_front() { erase(iterator{first}); }
    void pop_back() { erase(iterator{last}); }
    size_t size() { return count; }
    bool empty() { return first == nullptr; }
    iterator begin() { return iterator{first}; }
    iterator end() { return iterator{nullptr}; }
    T &front() { return first->value; }
    T &back() { return last->value; }
    T &operator[](size_t index) { return *(T *)__any(first); }
    T &at(size_t index) { return *(T *)__any(first); }
};

template <class T, class Allocator = void> using deque = list<T>;

}
