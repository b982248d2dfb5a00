#include <cstdio>
#include <cstdlib>
#include <cstring>

struct Namer {
    virtual ~Namer() = default;
    virtual void name(char *out) const = 0;
};

struct LongNamer : Namer {
    void name(char *out) const override
    {
        std::strcpy(out, "a rather long name"); // finds: stack-overflow
    }
};

void print_long_name()
{
    char text[8];
    LongNamer chosen;
    const Namer &namer = chosen;
    namer.name(text);
    std::puts(text);
}

struct ShortNamer : Namer {
    void name(char *out) const override
    {
        std::strcpy(out, "brief"); // safe: stack-overflow
    }
};

void print_short_name()
{
    char text[8];
    ShortNamer chosen;
    const Namer &namer = chosen;
    namer.name(text);
    std::puts(text);
}

struct Receiver {
    virtual ~Receiver() {}
    virtual void take(int *) {}
};

struct Consumer : Receiver {
    void take(int *item) override { delete item; }
};

struct Watcher : Receiver {};

void give_to_consumer()
{
    Receiver *receiver = new Consumer;
    int *item = new int(2);
    receiver->take(item);
    delete item; // finds: double-free
    delete receiver;
}

void give_to_watcher()
{
    Receiver *receiver = new Watcher;
    int *item = new int(2);
    receiver->take(item);
    delete item; // safe: double-free
    delete receiver;
}

struct Output {
    virtual ~Output() = default;
    virtual void write(const char *text) = 0;
};

struct RawOutput final : Output {
    void write(const char *text) override
    {
        std::printf(text); // finds: format-string
    }
};

struct PlainOutput final : Output {
    void write(const char *text) override
    {
        std::printf("%s", text); // safe: format-string
    }
};

void write_user(Output &output)
{
    if (const char *user = std::getenv("USER"))
        output.write(user);
}

void write_user_everywhere()
{
    RawOutput raw;
    PlainOutput plain;
    write_user(raw);
    write_user(plain);
}
