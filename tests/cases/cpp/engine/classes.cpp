#include <cstdio>
#include <cstring>

class Label {
public:
    Label() : text_(new char[8]) {}
    ~Label() { delete[] text_; }
    void reset();

private:
    char *text_;
};

void Label::reset()
{
    std::strcpy(text_, "not yet named"); // finds: heap-overflow
}

void reset_label()
{
    Label label;
    label.reset();
}

class WideLabel {
public:
    WideLabel() : text_(new char[32]) {}
    ~WideLabel() { delete[] text_; }
    void reset();

private:
    char *text_;
};

void WideLabel::reset()
{
    std::strcpy(text_, "not yet named"); // safe: heap-overflow
}

void reset_wide_label()
{
    WideLabel label;
    label.reset();
}

class Meter {
public:
    explicit Meter(int unit) : unit_(unit) {}
    void print() const
    {
        std::printf("%d %d\n", unit_, reading_); // finds: uninitialised-use
    }

private:
    int unit_;
    int reading_;
};

void print_meter()
{
    Meter meter(1);
    meter.print();
}

class ZeroedMeter {
public:
    explicit ZeroedMeter(int unit) : unit_(unit), reading_(0) {}
    void print() const
    {
        std::printf("%d %d\n", unit_, reading_); // safe: uninitialised-use
    }

private:
    int unit_;
    int reading_;
};

void print_zeroed_meter()
{
    ZeroedMeter meter(1);
    meter.print();
}

namespace shop {

struct Till {
    static constexpr int drawers = 4;
    int coins[drawers] = {};

    int &operator[](int drawer) { return coins[drawer % drawers]; }
    int share(int people) const
    {
        return this->coins[0] / people; // finds: division-by-zero
    }
    int share(int people, int fallback) const
    {
        return people ? coins[0] / people : fallback; // safe: division-by-zero
    }
};

} // namespace shop

int share_among_none()
{
    shop::Till till;
    till[5] = 20;
    return till.share(0);
}

int share_among_none_with_fallback()
{
    shop::Till till;
    till[5] = 20;
    return till.share(0, 1);
}
