#include <cstdio>

class Buffer {
public:
    Buffer() : data_(new char[32]()) {}
    Buffer(const Buffer &) = delete;
    ~Buffer() { delete[] data_; }
    char *data() { return data_; }

private:
    char *data_;
};

void print_after_scope()
{
    const char *text;
    {
        Buffer buffer; // safe: memory-leak
        text = buffer.data();
    }
    std::puts(text); // finds: use-after-free
}

void print_in_scope()
{
    const char *text;
    {
        Buffer buffer; // safe: memory-leak
        text = buffer.data();
        std::puts(text); // safe: use-after-free
    }
}

struct Samples {
    double *values = new double[16];
    ~Samples()
    {
        delete values; // finds: mismatched-release
    }
};

void make_samples()
{
    Samples samples;
}

struct ArraySamples {
    double *values = new double[16];
    ~ArraySamples()
    {
        delete[] values; // safe: mismatched-release
    }
};

void make_array_samples()
{
    ArraySamples samples;
}

struct Journal {
    char *page = new char[64];
    void close()
    {
        delete[] page;
    }
    ~Journal()
    {
        delete[] page; // finds: double-free
    }
};

void close_journal()
{
    Journal journal;
    journal.close();
}

struct GuardedJournal {
    char *page = new char[64];
    void close()
    {
        delete[] page;
        page = nullptr;
    }
    ~GuardedJournal()
    {
        delete[] page; // safe: double-free
    }
};

void close_guarded_journal()
{
    GuardedJournal journal;
    journal.close();
}

void make_buffer()
{
    Buffer *buffer = new Buffer; // finds: memory-leak
    std::puts(buffer->data());
}

void make_buffer_tidily()
{
    Buffer *buffer = new Buffer; // safe: memory-leak
    std::puts(buffer->data());
    delete buffer;
}
