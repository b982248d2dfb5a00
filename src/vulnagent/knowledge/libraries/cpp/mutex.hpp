namespace std {

struct mutex {
    pthread_mutex_t handle = {};
    void lock() { pthread_mutex_lock(&handle); }
    bool try_lock() { return pthread_mutex_trylock(&handle) == 0; }
    void unlock() { pthread_mutex_unlock(&handle); }
};

typedef mutex timed_mutex;

// Taking it twice is no fault.
struct recursive_mutex {
    void lock() {}
    bool try_lock() { return __any(); }
    void unlock() {}
};

struct adopt_lock_t {};
struct defer_lock_t {};
struct try_to_lock_t {};
extern adopt_lock_t adopt_lock;
extern defer_lock_t defer_lock;
extern try_to_lock_t try_to_lock;

template <class M = mutex> struct lock_guard {
    M *held;
    explicit lock_guard(M &given) : held(&given) { given.lock(); }
    lock_guard(M &given, adopt_lock_t &how) : held(&given) {}
    ~lock_guard() { held->unlock(); }
};

template <class M = mutex> struct unique_lock {
    M *held;
    bool owns;
    unique_lock() : held(nullptr), owns(false) {}
    explicit unique_lock(M &given) : held(&given), owns(true) { given.lock(); }
    unique_lock(M &given, adopt_lock_t &how) : held(&given), owns(true) {}
    unique_lock(M &given, defer_lock_t &how) : held(&given), owns(false) {}
    unique_lock(M &given, try_to_lock_t &how) : held(&given), owns(given.try_lock()) {}
    unique_lock(unique_lock &&other) : held(other.held), owns(other.owns) { other.owns = false; }
    ~unique_lock() { if (owns) held->unlock(); }
    void lock() {
        held->lock();
        owns = true;
    }
    void unlock() {
        held->unlock();
        owns = false;
    }
    bool try_lock() { return owns = held->try_lock(); }
    bool owns_lock() { return owns; }
    explicit operator bool() { return owns; }
};

// It gives the lock back before it returns, and by then the condition holds.
struct condition_variable {
    template <class L> void wait(L &lock) { __yield(this); }
    template <class L, class P> void wait(L &lock, P is_ready) { __yield(this, &is_ready); }
    void notify_one() {}
    void notify_all() {}
};

}
