#include <mutex>

static std::mutex guard;
static int seats = 10;

bool reserve_by_hand()
{
    guard.lock(); // finds: lock-misuse
    if (seats == 0)
        return false;
    --seats;
    guard.unlock();
    return true;
}

bool reserve_with_guard()
{
    std::lock_guard<std::mutex> held(guard); // safe: lock-misuse
    if (seats == 0)
        return false;
    --seats;
    return true;
}

void reset_twice()
{
    std::lock_guard<std::mutex> first(guard);
    seats = 0;
    std::lock_guard<std::mutex> second(guard); // finds: lock-misuse
    seats = 10;
}

void reset_twice_in_turn()
{
    {
        std::lock_guard<std::mutex> first(guard);
        seats = 0;
    }
    std::lock_guard<std::mutex> second(guard); // safe: lock-misuse
    seats = 10;
}

void pause_and_resume()
{
    std::unique_lock<std::mutex> held(guard);
    seats = 1;
    held.unlock();
    held.lock(); // safe: lock-misuse
    seats = 2;
}

void nest()
{
    static std::mutex mutex;
    mutex.lock();
    mutex.lock(); // finds: lock-misuse
    seats = 3;
    mutex.unlock();
}

void nest_recursive()
{
    static std::recursive_mutex mutex;
    mutex.lock();
    mutex.lock(); // safe: lock-misuse
    seats = 3;
    mutex.unlock();
    mutex.unlock();
}
