#include <cstddef>
#include <cstring>

template <typename T, std::size_t N>
struct Loose {
    T items[N];
    void fill(T value)
    {
        for (std::size_t i = 0; i <= N; ++i)
            items[i] = value; // finds: stack-overflow
    }
};

int fill_loose()
{
    Loose<int, 4> row;
    row.fill(1);
    return row.items[0];
}

template <typename T, std::size_t N>
struct Tight {
    T items[N];
    void fill(T value)
    {
        for (std::size_t i = 0; i < N; ++i)
            items[i] = value; // safe: stack-overflow
    }
};

int fill_tight()
{
    Tight<int, 4> row;
    row.fill(1);
    return row.items[0];
}

template <class T>
static void destroy(T *item)
{
    delete item;
}

long read_destroyed()
{
    long *total = new long(3);
    destroy(total);
    long value = *total; // finds: use-after-free
    return value;
}

long read_destroyed_first()
{
    long *total = new long(3);
    long value = *total; // safe: use-after-free
    destroy<long>(total);
    return value;
}

template <typename T>
static T *make_array(std::size_t count)
{
    return new T[count]();
}

void set_last()
{
    short *levels = make_array<short>(6);
    levels[6] = 1; // finds: heap-overflow
    delete[] levels;
}

void set_last_in_range()
{
    short *levels = make_array<short>(6);
    levels[5] = 1; // safe: heap-overflow
    delete[] levels;
}
