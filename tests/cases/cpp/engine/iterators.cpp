#include <list>
#include <vector>

int first_after_growth()
{
    std::vector<int> values{1, 2};
    auto first = values.begin();
    values.push_back(3);
    return *first; // finds: use-after-free
}

int first_after_growth_renewed()
{
    std::vector<int> values{1, 2};
    auto first = values.begin();
    values.push_back(3);
    first = values.begin();
    return *first; // safe: use-after-free
}

int front_by_reference()
{
    std::vector<int> values(1, 7);
    const int &front = values.front();
    values.resize(1000);
    return front; // finds: use-after-free
}

int front_by_value()
{
    std::vector<int> values(1, 7);
    const int front = values.front();
    values.resize(1000);
    return front; // safe: use-after-free
}

void drop_zeros(std::list<int> &values)
{
    for (auto it = values.begin(); it != values.end();) {
        if (*it == 0) {
            values.erase(it);
        }
        ++it; // finds: use-after-free
    }
}

void drop_zeros_advancing(std::list<int> &values)
{
    for (auto it = values.begin(); it != values.end();) {
        if (*it == 0) {
            it = values.erase(it);
            continue;
        }
        ++it; // safe: use-after-free
    }
}

int first_of_list_after_growth()
{
    std::list<int> values{1, 2};
    auto first = values.begin();
    values.push_back(3);
    return *first; // safe: use-after-free
}
