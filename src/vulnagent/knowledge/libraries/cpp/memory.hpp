namespace std {

template <class T> struct default_delete {
    void operator()(T *pointer) { delete pointer; }
};

template <class T> struct default_delete<T[]> {
    void operator()(T *pointer) { delete[] pointer; }
};

template <class T> struct __pointer {
    T *pointer;
    T *get() { return pointer; }
    T *operator->() { return pointer; }
    T &operator*() { return *pointer; }
    T &operator[](size_t index) { return pointer[index]; }
    explicit operator bool() { return pointer != nullptr; }
    bool operator==(const void *other) { return pointer == other; }
    bool operator==(const __pointer &other) { return pointer == other.pointer; }
};

template <class T, class D> struct __owner : __pointer<T> {
    D deleter;
    __owner() { this->pointer = nullptr; }
    explicit __owner(T *given) { this->pointer = given; }
    __owner(T *given, D how) : deleter(how) { this->pointer = given; }
    __owner(__owner &&other) : deleter(other.deleter) { this->pointer = other.release(); }
    template <class U, class E> __owner(__owner<U, E> &&other) { this->pointer = other.release(); }
    ~__owner() { if (this->pointer) deleter(this->pointer); }
    void operator=(__owner &&other) { reset(other.release()); }
    T *release() {
        T *old = this->pointer;
        this->pointer = nullptr;
        return old;
    }
    void reset(T *given = nullptr) {
        T *old = this->pointer;
        this->pointer = given;
        if (old) deleter(old);
    }
    void swap(__owner &other) { __swap(this->pointer, other.pointer); }
};

template <class T, class D = default_delete<T>> struct unique_ptr : __owner<T, D> {
    using __owner<T, D>::__owner;
    unique_ptr(nullptr_t) {}
};

template <class T, class D> struct unique_ptr<T[], D> : __owner<T, D> {
    using __owner<T, D>::__owner;
    unique_ptr(nullptr_t) {}
};

template <class T> struct shared_ptr : __pointer<T> {
    long *owners;
    shared_ptr() : owners(nullptr) { this->pointer = nullptr; }
    shared_ptr(nullptr_t) : owners(nullptr) { this->pointer = nullptr; }
    explicit shared_ptr(T *given) : owners(new long(1)) { this->pointer = given; }
    // What a deleter does, and when, is not followed.
    template <class D> shared_ptr(T *given, D deleter) : owners(nullptr) { this->pointer = (T *)__keep(given); }
    shared_ptr(const shared_ptr &other) { share(other.pointer, other.owners); }
    shared_ptr(shared_ptr &&other) : owners(other.owners) {
        this->pointer = other.pointer;
        other.pointer = nullptr;
        other.owners = nullptr;
    }
    template <class U> shared_ptr(const shared_ptr<U> &other) { share(other.pointer, other.owners); }
    template <class U, class D> shared_ptr(__owner<U, D> &&other) : owners(new long(1)) {
        this->pointer = other.release();
    }
    ~shared_ptr() {
        if (owners && --*owners == 0) {
            delete this->pointer;
            delete owners;
        }
    }
    void share(T *given, long *count) {
        this->pointer = given;
        owners = count;
        if (count) {
            if (*count < 1) __builtin_unreachable();
            ++*count;
        }
    }
    shared_ptr &operator=(shared_ptr other) {
        swap(other);
        return *this;
    }
    void swap(shared_ptr &other) { __swap(*this, other); }
    void reset() { shared_ptr().swap(*this); }
    void reset(T *given) { shared_ptr(given).swap(*this); }
    long use_count() { return owners ? *owners : 0; }
};

template <class T> struct __maker {
    static T *make() { return new T(); }
    template <class A> static T *make(A &&a) { return new T(std::forward<A>(a)); }
    template <class A, class B> static T *make(A &&a, B &&b) { return new T(std::forward<A>(a), std::forward<B>(b)); }
    template <class A, class B, class C> static T *make(A &&a, B &&b, C &&c) {
        return new T(std::forward<A>(a), std::forward<B>(b), std::forward<C>(c));
    }
};

template <class T> struct __maker<T[]> {
    static T *make(size_t count) { return new T[count](); }
};

template <class T> unique_ptr<T> make_unique() { return unique_ptr<T>(__maker<T>::make()); }
template <class T, class A> unique_ptr<T> make_unique(A &&a) {
    return unique_ptr<T>(__maker<T>::make(std::forward<A>(a)));
}
template <class T, class A, class B> unique_ptr<T> make_unique(A &&a, B &&b) {
    return unique_ptr<T>(__maker<T>::make(std::forward<A>(a), std::forward<B>(b)));
}
template <class T, class A, class B, class C> unique_ptr<T> make_unique(A &&a, B &&b, C &&c) {
    return unique_ptr<T>(__maker<T>::make(std::forward<A>(a), std::forward<B>(b), std::forward<C>(c)));
}

template <class T> shared_ptr<T> make_shared() { return shared_ptr<T>(__maker<T>::make()); }
template <class T, class A> shared_ptr<T> make_shared(A &&a) {
    return shared_ptr<T>(__maker<T>::make(std::forward<A>(a)));
}
template <class T, class A, class B> shared_ptr<T> make_shared(A &&a, B &&b) {
    return shared_ptr<T>(__maker<T>::make(std::forward<A>(a), std::forward<B>(b)));
}
template <class T, class A, class B, class C> shared_ptr<T> make_shared(A &&a, B &&b, C &&c) {
    return shared_ptr<T>(__maker<T>::make(std::forward<A>(a), std::forward<B>(b), std::forward<C>(c)));
}

}
