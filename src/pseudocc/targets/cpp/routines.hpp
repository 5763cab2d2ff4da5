// The routines that programs may need. routines.py picks them out by name.

// Larger than any real value, and still safe to add to.
const long long INF = LLONG_MAX / 4;

const long long NIL = -1;

long long power(long long base, long long exponent) {
    if (exponent <= 0) {
        return exponent == 0 ? 1 : (long long)pow(base, exponent);
    }
    long long half = power(base, exponent / 2);
    return exponent % 2 == 0 ? half * half : half * half * base;
}

// a / b, rounded down even if it is negative.
long long floor_div(long long a, long long b) {
    return a / b - (a % b != 0 && (a < 0) != (b < 0));
}

// a / b, rounded up.
long long ceil_div(long long a, long long b) {
    return a / b + (a % b != 0 && (a < 0) == (b < 0));
}

// The remainder that has the sign of b.
long long floor_mod(long long a, long long b) {
    return a % b != 0 && (a < 0) != (b < 0) ? a % b + b : a % b;
}

long double real_mod(long double a, long double b) {
    long double rest = fmod(a, b);
    return rest != 0 && (a < 0) != (b < 0) ? rest + b : rest;
}

// 0.285 is held as 0.28499999999999998, and must still give 0.29.
double rounded(double value, long long places) {
    double scale = pow(10, places);
    double nudge = abs(value * scale) < 1e14 ? 1e-15 : 0;
    return round(value * scale * (1 + nudge)) / scale;
}

long double factorial_of(long long number) {
    long double product = 1;
    for (long long factor = 2; factor <= min(number, 200LL); factor++) {
        product *= factor;
    }
    return product;
}

vector<long long> digits_of(long long number) {
    vector<long long> digits;
    for (char digit : to_string(llabs(number))) {
        digits.push_back(digit - '0');
    }
    return digits;
}

long long random_integer(long long low, long long high) {
    static mt19937_64 engine(random_device{}());
    return uniform_int_distribution<long long>(low, high)(engine);
}

double random_real(double low, double high) {
    static mt19937_64 engine(random_device{}());
    return uniform_real_distribution<double>(low, high)(engine);
}

string to_upper(string text) {
    for (char& letter : text) {
        letter = toupper(letter);
    }
    return text;
}

string to_lower(string text) {
    for (char& letter : text) {
        letter = tolower(letter);
    }
    return text;
}

bool is_vowel(char letter) {
    return string("aeiouAEIOU").find(letter) != string::npos;
}

template <typename Number>
bool reads_as(const string& text) {
    istringstream stream(text);
    Number value = 0;
    return stream >> value && stream.eof();
}

template <typename Number>
Number number_in(const string& text) {
    istringstream stream(text);
    long double value = 0;
    char more = 0;
    if (!(stream >> value) || stream >> more) {
        return stoll(string());  // Fails as the library does for text that is no number.
    }
    return value;
}

template <typename Test>
bool all_are(const string& text, Test test) {
    return !text.empty() && all_of(text.begin(), text.end(), test);
}

// Up to 12 digits, and more for a large number, which never gets an exponent.
string to_text(long double value) {
    ostringstream text;
    text << setprecision(abs(value) < 1e11 ? 12 : 15);
    if (abs(value) >= 1e14) text << fixed << setprecision(0);
    text << value + 0;
    return text.str();
}

string short_text(double value) {
    ostringstream text;
    text << value;
    return text.str();
}

string with_decimals(double value, int places) {
    ostringstream text;
    text << fixed << setprecision(places) << value;
    return text.str();
}

string as_money(double value) {
    string text = with_decimals(abs(value), 2);
    for (int comma = (int)text.size() - 6; comma > 0; comma -= 3) {
        text.insert(comma, ",");
    }
    return (value < 0 ? "-$" : "$") + text;
}

string right_part(const string& text, size_t length) {
    return text.substr(text.size() - min(length, text.size()));
}

bool has_ending(const string& text, const string& ending) {
    return right_part(text, ending.size()) == ending;
}

string trimmed(const string& text) {
    size_t first = text.find_first_not_of(" \t\r");
    size_t last = text.find_last_not_of(" \t\r");
    return first == string::npos ? "" : text.substr(first, last - first + 1);
}

string replaced(string text, const string& from, const string& to) {
    size_t at = from.empty() ? string::npos : text.find(from);
    for (; at != string::npos; at = text.find(from, at + to.size())) {
        text.replace(at, from.size(), to);
    }
    return text;
}

vector<string> words_of(const string& text) {
    istringstream stream(text);
    vector<string> words;
    for (string word; stream >> word;) {
        words.push_back(word);
    }
    return words;
}

vector<string> split_at(const string& text, const string& mark) {
    vector<string> parts;
    size_t start = 0;
    for (size_t end; !mark.empty() && (end = text.find(mark, start)) != string::npos;) {
        parts.push_back(text.substr(start, end - start));
        start = end + mark.size();
    }
    parts.push_back(text.substr(start));
    return parts;
}

long long occurrences(const string& text, const string& part) {
    return split_at(text, part).size() - 1;
}

// The items from `first` to just before `past`, as far as there are any.
template <typename List>
List part_of(const List& items, long long first, long long past) {
    long long size = items.size();
    first = clamp(first, 0LL, size);
    return List(items.begin() + first, items.begin() + clamp(past, first, size));
}

template <typename List>
List without_repeats(const List& items) {
    List kept;
    for (const auto& item : items) {
        if (find(kept.begin(), kept.end(), item) == kept.end()) {
            kept.push_back(item);
        }
    }
    return kept;
}

// The position of the first match, counted from 0, or -1 if there is none.
template <typename List, typename Value>
long long position_of(const List& items, const Value& value) {
    auto found = find(items.begin(), items.end(), value);
    return found == items.end() ? -1 : distance(items.begin(), found);
}

template <typename List, typename Value>
void remove_first(List& items, const Value& value) {
    auto found = find(items.begin(), items.end(), value);
    if (found != items.end()) {
        items.erase(found);
    }
}

template <typename List, typename Value>
bool has_item(const List& items, const Value& value) {
    return find(begin(items), end(items), value) != end(items);
}

template <typename List>
List sorted_copy(List items) {
    sort(items.begin(), items.end());
    return items;
}

template <typename List>
List reversed_copy(List items) {
    reverse(items.begin(), items.end());
    return items;
}

template <typename List>
List joined(List items, const List& more) {
    items.insert(items.end(), more.begin(), more.end());
    return items;
}

template <typename List>
List repeated(const List& items, long long times) {
    List result;
    for (long long i = 0; i < times; i++) {
        result.insert(result.end(), items.begin(), items.end());
    }
    return result;
}

template <typename Map>
vector<typename Map::key_type> keys_of(const Map& table) {
    vector<typename Map::key_type> keys;
    for (const auto& entry : table) {
        keys.push_back(entry.first);
    }
    return keys;
}

template <typename Map>
vector<typename Map::mapped_type> values_of(const Map& table) {
    vector<typename Map::mapped_type> values;
    for (const auto& entry : table) {
        values.push_back(entry.second);
    }
    return values;
}

// The element at this index, after the list is made long enough to have one.
template <typename List>
typename List::reference slot_at(List& items, long long index) {
    if (index >= (long long)items.size()) {
        items.resize(index + 1);
    }
    return items[index];
}

// Lets a value that has no name be passed by reference.
template <typename Value>
Value& temporary(Value&& value) {
    return value;
}

template <typename List>
string listed(const List& items, const string& separator = " ") {
    ostringstream text;
    string before = "";
    for (const auto& item : items) {
        text << before << item;
        before = separator;
    }
    return text.str();
}

template <typename List>
string listed_reals(const List& items, const string& separator = " ") {
    string text;
    for (long double item : items) {
        text += (text.empty() ? "" : separator) + to_text(item);
    }
    return text;
}

// Passes over the blanks after a value, and the end of its line if that comes next.
istream& line_end(istream& input) {
    while (input.good() && isspace(input.peek()) && input.get() != '\n') {}
    return input;
}

bool read_line(string& line) {
    bool is_read = (bool)getline(cin, line);
    if (!line.empty() && line.back() == '\r') line.pop_back();
    return is_read;
}

string next_line() {
    string line;
    read_line(line);
    return line;
}

template <typename Value>
Value next_value() {
    Value value{};
    cin >> value;
    return value;
}

template <typename Value>
Value next_entry() {
    Value value{};
    cin >> value >> line_end;
    return value;
}

bool next_truth() {
    return next_entry<string>().find_first_of("tTyY1") == 0;
}

// All the values on the next line that has any.
template <typename Value>
vector<Value> next_list() {
    cin >> ws;
    string line = next_line();
    replace(line.begin(), line.end(), ',', ' ');
    istringstream stream(line);
    vector<Value> items;
    for (Value item; stream >> item;) {
        items.push_back(item);
    }
    return items;
}

template <typename Items>
typename Items::value_type take_last(Items& items) {
    typename Items::value_type item = items.back();
    items.pop_back();
    return item;
}

template <typename Items>
typename Items::value_type take_first(Items& items) {
    typename Items::value_type item = items.front();
    items.erase(items.begin());
    return item;
}

template <typename Items>
typename Items::value_type take_top(Items& items) {
    typename Items::value_type item = items.top();
    items.pop();
    return item;
}

template <typename Items>
typename Items::value_type take_front(Items& items) {
    typename Items::value_type item = items.front();
    items.pop();
    return item;
}

// A list that remembers how far it has been read.
template <typename Item>
struct Collection : vector<Item> {
    using vector<Item>::vector;
    size_t next = 0;
    bool hasNext() const { return next < this->size(); }
    Item getNext() { return this->at(next++); }
    void resetNext() { next = 0; }
};
