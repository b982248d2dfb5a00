// A stream keeps no state: whether it is good is unknown each time that it is asked.

namespace std {

typedef long streamsize;

// Stands for a line of any length.
const int __longest_line = 65536;

struct ios {
    explicit operator bool() { return __stream_state(); }
    bool good() { return __stream_state(); }
    bool eof() { return __stream_state(); }
    bool fail() { return __stream_state(); }
    bool bad() { return __stream_state(); }
    bool is_open() { return __stream_state(); }
    void close() {}
};

struct __width {
    streamsize count;
};

__width setw(int count) { return __width{count}; }

// The stream just after a width was set.
struct __narrow_stream : ios {
    streamsize count;
    __narrow_stream &operator>>(char *to) {
        to[0] = 0;
        fgets(to, count, stdin);
        return *this;
    }
};

struct istream : ios {
    __narrow_stream operator>>(__width width) {
        __narrow_stream narrow;
        narrow.count = width.count;
        return narrow;
    }
    istream &getline(char *to, streamsize count, char end = '\n') {
        to[0] = 0;
        fgets(to, count, stdin);
        return *this;
    }
    istream &get(char *to, streamsize count, char end = '\n') { return getline(to, count); }
    int get() { return getchar(); }
    istream &read(char *to, streamsize count) {
        fread(to, 1, count, stdin);
        return *this;
    }
    istream &operator>>(char *to) {
        scanf("%s", to);
        return *this;
    }
    istream &operator>>(string &to) {
        delete[] to.text;
        to.text = new char[__longest_line];
        return getline(to.text, __longest_line);
    }
    template <class T> istream &operator>>(T &number) {
        if (__is_number(sizeof(T))) {
            number = 0;
            scanf("%d", &number);  // the analysis goes by the argument's type
        } else {
            __extract(&number);
        }
        return *this;
    }
};

struct ostream : ios {
    ostream &operator<<(long number) {
        printf("%ld", number);
        return *this;
    }
    ostream &operator<<(double number) {
        printf("%f", number);
        return *this;
    }
    ostream &operator<<(const char *text) {
        printf("%s", text);
        return *this;
    }
    ostream &operator<<(const wchar_t *text) {
        printf("%ls", text);
        return *this;
    }
    ostream &operator<<(const void *pointer) { return *this; }
    ostream &operator<<(__width width) { return *this; }
    ostream &operator<<(const string &text) { return *this << text.text; }
    ostream &write(const char *from, streamsize count) {
        fwrite(from, 1, count, stdout);
        return *this;
    }
};

extern istream cin;
extern ostream cout, cerr, clog, wcout, wcerr;

struct __file {
    void open(const char *path, int mode = 0) { __open_file(path); }
    void open(const string &path, int mode = 0) { __open_file(path.text); }
};

template <class S> struct __file_stream : S, __file {
    __file_stream() {}
    explicit __file_stream(const char *path, int mode = 0) { __open_file(path); }
    explicit __file_stream(const string &path, int mode = 0) { __open_file(path.text); }
};

struct iostream : istream, ostream {};
typedef __file_stream<istream> ifstream;
typedef __file_stream<ostream> ofstream;
typedef __file_stream<iostream> fstream;

struct stringstream : iostream {
    string content;
    stringstream() {}
    explicit stringstream(const string &from) : content(from) {}
    string str() { return content; }
    void str(const string &from) { content = from; }
    stringstream &operator<<(long number) { return *this << to_string(number); }
    stringstream &operator<<(char letter) {
        content += letter;
        return *this;
    }
    stringstream &operator<<(const char *text) {
        content.append(text);
        return *this;
    }
    stringstream &operator<<(const string &text) { return *this << text.text; }
    stringstream &operator>>(string &to) {
        to = content.substr(0, (size_t)__any());
        return *this;
    }
    template <class T> stringstream &operator>>(T &number) {
        if (__is_number(sizeof(T))) {
            number = 0;
            sscanf(content.text, "%d", &number);
        } else {
            __extract(&number);
        }
        return *this;
    }
};

typedef stringstream istringstream, ostringstream;

istream &getline(istream &from, string &to, char end = '\n') { return from >> to; }
stringstream &getline(stringstream &from, string &to, char end = '\n') { return from >> to; }

}
