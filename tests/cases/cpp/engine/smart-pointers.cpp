#include <cstdio>
#include <memory>
#include <utility>

struct Ticket {
    int number = 0;
};

int read_after_reset()
{
    auto ticket = std::make_unique<Ticket>();
    Ticket *seen = ticket.get();
    ticket.reset();
    return seen->number; // finds: use-after-free
}

int read_before_reset()
{
    auto ticket = std::make_unique<Ticket>();
    Ticket *seen = ticket.get();
    return seen->number; // safe: use-after-free
}

int read_old_owner()
{
    std::unique_ptr<Ticket> first(new Ticket); // safe: memory-leak
    std::unique_ptr<Ticket> second = std::move(first);
    return first->number; // finds: null-dereference
}

int read_new_owner()
{
    std::unique_ptr<Ticket> first(new Ticket); // safe: memory-leak
    std::unique_ptr<Ticket> second = std::move(first);
    return second->number; // safe: null-dereference
}

void delete_borrowed()
{
    auto ticket = std::make_unique<Ticket>();
    Ticket *raw = ticket.get();
    ticket.reset();
    delete raw; // finds: double-free
}

void delete_released()
{
    auto ticket = std::make_unique<Ticket>();
    Ticket *raw = ticket.release();
    ticket.reset();
    delete raw; // safe: double-free
}

int peek_released()
{
    auto ticket = std::unique_ptr<Ticket>(new Ticket); // finds: memory-leak
    return ticket.release()->number;
}

int peek_borrowed()
{
    auto ticket = std::unique_ptr<Ticket>(new Ticket); // safe: memory-leak
    return ticket.get()->number;
}

void fill_last()
{
    auto levels = std::make_unique<int[]>(8);
    levels[8] = 1; // finds: heap-overflow
}

void fill_last_in_range()
{
    auto levels = std::make_unique<int[]>(8);
    levels[7] = 1; // safe: heap-overflow
}

int read_shared()
{
    auto first = std::make_shared<Ticket>();
    Ticket *seen = first.get();
    first.reset();
    return seen->number; // finds: use-after-free
}

int read_shared_still_owned()
{
    auto first = std::make_shared<Ticket>();
    std::shared_ptr<Ticket> second = first;
    Ticket *seen = first.get();
    first.reset();
    return seen->number; // safe: use-after-free
}

int read_optional(bool wanted)
{
    std::shared_ptr<Ticket> ticket;
    if (wanted)
        ticket = std::make_shared<Ticket>();
    return ticket->number; // finds: null-dereference
}

int read_optional_checked(bool wanted)
{
    std::shared_ptr<Ticket> ticket;
    if (wanted)
        ticket = std::make_shared<Ticket>();
    return !ticket ? 0 : ticket->number; // safe: null-dereference
}

void append_line()
{
    std::unique_ptr<FILE, int (*)(FILE *)> file(std::fopen("notes.txt", "a"), std::fclose); // safe: handle-leak
    if (file)
        std::fputs("line\n", file.get());
}
