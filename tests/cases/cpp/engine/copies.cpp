#include <algorithm>
#include <utility>

class Shallow {
public:
    Shallow() : cells_(new int[8]()) {}
    ~Shallow()
    {
        delete[] cells_; // finds: double-free
    }

private:
    int *cells_;
};

void copy_shallow()
{
    Shallow original;
    Shallow copy = original;
}

class Deep {
public:
    Deep() : cells_(new int[8]()) {}
    Deep(const Deep &other) : cells_(new int[8]) { std::copy(other.cells_, other.cells_ + 8, cells_); }
    ~Deep()
    {
        delete[] cells_; // safe: double-free
    }

private:
    int *cells_;
};

void copy_deep()
{
    Deep original;
    Deep copy = original;
}

struct Sharing {
    int *value;
    Sharing() : value(new int(1)) {}
    Sharing(Sharing &&other) : value(other.value) {}
    ~Sharing()
    {
        delete value; // finds: double-free
    }
};

void move_sharing()
{
    Sharing first;
    Sharing second(std::move(first));
}

struct Taking {
    int *value;
    Taking() : value(new int(1)) {}
    Taking(Taking &&other) : value(other.value) { other.value = nullptr; }
    ~Taking()
    {
        delete value; // safe: double-free
    }
};

void move_taking()
{
    Taking first;
    Taking second(std::move(first));
}

struct ByValue {
    char *name = new char[4]();
    ~ByValue()
    {
        delete[] name; // finds: double-free
    }
};

static bool is_named(ByValue item)
{
    return item.name[0] != '\0';
}

bool pass_by_value()
{
    ByValue item;
    return is_named(item);
}

struct ByReference {
    char *name = new char[4]();
    ~ByReference()
    {
        delete[] name; // safe: double-free
    }
};

static bool is_named(const ByReference &item)
{
    return item.name[0] != '\0';
}

bool pass_by_reference()
{
    ByReference item;
    return is_named(item);
}
