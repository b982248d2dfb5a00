// A table remembers its two newest entries, so a value is found again under its key. Older ones are unknown.

namespace std {

template <class K, class E> struct __table {
    typedef size_t size_type;
    typedef E value_type;
    typedef __iterator<E> iterator, const_iterator;
    struct entry : __node<E> {
        K key;
        entry(const K &name, E given) : __node<E>(std::move(given)), key(name) { this->next = (entry *)__any(); }
    };
    entry *newest, *older, *past_end;
    bool has_more;

    __table() : newest(nullptr), older(nullptr), past_end((entry *)__any()), has_more(false) {}
    __table(initializer_list<E> values) : __table() {
        __destroy_elements(values.items);
        has_more = true;
    }
    __table(const __table &other) : __table() {
        has_more = other.has_more || !__is_plain(sizeof(E));
        if (__is_plain(sizeof(E)) && other.newest) add(other.newest->key, other.newest->value);
        if (other.older) has_more = true;
    }
    ~__table() { __destroy_elements(newest, older); }
    void operator=(const __table &other) {
        clear();
        has_more = true;
    }
    void clear() {
        __destroy_elements(newest, older);
        newest = older = nullptr;
        has_more = false;
    }
    entry *remembered(const K &key) {
        if (newest && newest->key == key) return newest;
        if (older && older->key == key) return older;
        return nullptr;
    }
    entry *add(const K &key, E value) {
        if (older) {
            __destroy_elements(older);
            has_more = true;
        }
        older = newest;
        return newest = new entry(key, std::move(value));
    }
    iterator find(const K &key) {
        entry *found = remembered(key);
        return iterator{found ? found : has_more ? (entry *)__any() : past_end};
    }
    size_t count(const K &key) { return remembered(key) || (has_more && __any()); }
    bool contains(const K &key) { return count(key); }
    iterator erase(iterator at) {
        if (at.node == newest) newest = nullptr;
        if (at.node == older) older = nullptr;
        entry *gone = (entry *)at.node;
        delete gone;
        return iterator{(entry *)__any()};
    }
    size_t erase(const K &key) {
        entry *found = remembered(key);
        if (!found) return has_more && __any();
        erase(iterator{found});
        return 1;
    }
    iterator begin() { return iterator{newest ? newest : (entry *)__any()}; }
    iterator end() { return iterator{past_end}; }
    size_t size() { return (size_t)__any(); }
    bool empty() { return !newest && !older && (!has_more || __any()); }
};

template <class K, class V, class Order = void> struct map : __table<K, pair<K, V>> {
    using __table<K, pair<K, V>>::__table;
    V &operator[](const K &key) {
        auto *found = this->remembered(key);
        if (!found && this->has_more) return *(V *)__any();
        return (found ? found : this->add(key, pair<K, V>(key, V())))->value.second;
    }
    V &at(const K &key) {
        auto *found = this->remembered(key);
        if (!found && !this->has_more) throw 0;
        return found ? found->value.second : *(V *)__any();
    }
    pair<__iterator<pair<K, V>>, bool> insert(pair<K, V> value) {
        K key = value.first;
        return {__iterator<pair<K, V>>{this->add(key, std::move(value))}, (bool)__any()};
    }
    pair<__iterator<pair<K, V>>, bool> emplace(K key, V value) { return insert(pair<K, V>(key, std::move(value))); }
};

template <class K, class Order = void> struct set : __table<K, K> {
    using __table<K, K>::__table;
    pair<__iterator<K>, bool> insert(const K &key) { return {__iterator<K>{this->add(key, key)}, (bool)__any()}; }
};

template <class K, class V, class Hash = void> using unordered_map = map<K, V>;
template <class K, class Hash = void> using unordered_set = set<K>;

}
