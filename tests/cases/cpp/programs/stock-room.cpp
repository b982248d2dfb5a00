// Keeps stock by the commands on standard input.
#include <algorithm>
#include <iostream>
#include <memory>
#include <sstream>
#include <string>
#include <vector>

namespace {

struct Item {
    std::string name;
    unsigned count = 0;
};

class StockRoom {
public:
    void set(const std::string &name, unsigned count)
    {
        if (Item *known = find(name)) {
            known->count = count; // safe: null-dereference
            return;
        }
        auto item = std::make_unique<Item>();
        item->name = name;
        item->count = count;
        items_.push_back(std::move(item));
    }

    void show(const std::string &name)
    {
        const Item *item = find(name);
        std::cout << item->count << '\n'; // finds: null-dereference
    }

    void split(const std::string &name, unsigned shelves)
    {
        const Item *item = find(name);
        if (item == nullptr)
            return;
        std::cout << item->count / shelves << " on each shelf\n"; // finds: division-by-zero
    }

    void show_at(std::size_t position) const
    {
        if (position < items_.size())
            std::cout << items_[position]->name << '\n'; // safe: buffer-overread
    }

    void tidy()
    {
        auto is_gone = [](const std::unique_ptr<Item> &item) { return item->count == 0; };
        items_.erase(std::remove_if(items_.begin(), items_.end(), is_gone), items_.end()); // safe: use-after-free
    }

private:
    Item *find(const std::string &name)
    {
        for (auto &item : items_) {
            if (item->name == name)
                return item.get(); // safe: stack-address-escape
        }
        return nullptr;
    }

    std::vector<std::unique_ptr<Item>> items_;
};

} // namespace

int main()
{
    StockRoom room;
    for (std::string line; std::getline(std::cin, line);) {
        std::istringstream words(line);
        std::string verb, name;
        unsigned number = 0;
        words >> verb >> name >> number;
        if (verb == "set")
            room.set(name, number);
        else if (verb == "show")
            room.show(name);
        else if (verb == "split")
            room.split(name, number);
        else if (verb == "at")
            room.show_at(number);
        else
            room.tidy();
    }
}
