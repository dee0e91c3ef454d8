// Calls a LeetCode answer for each size, and prints "MARK SECONDS JSON" on a line after each call.

// LeetCode stops at an index that is out of range, so the containers check theirs here too.
#define _GLIBCXX_ASSERTIONS
#include <algorithm>
#include <array>
#include <bitset>
#include <cassert>
#include <climits>
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <cstring>
#include <ctime>
#include <functional>
#include <iostream>
#include <list>
#include <map>
#include <memory>
#include <numeric>
#include <queue>
#include <set>
#include <sstream>
#include <stack>
#include <string>
#include <unordered_map>
#include <unordered_set>
#include <vector>
using namespace std;

#define main main_of_submission
#include "submission.cpp"
#undef main

namespace harness {
string json(long long total) { return to_string(total); }

string json(string row) {
    replace_if(row.begin(), row.end(), [](char c) { return c < ' ' || c > '~' || c == '"' || c == '\\'; }, '?');
    return '"' + row + '"';
}

template <class Item> string json(const vector<Item> &items) {
    string text;
    for (const Item &item : items) {
        text += (text.empty() ? "" : ",") + json(item);
    }
    return '[' + text + ']';
}
}

// An answer may have made int a macro for a wider type.
#undef int
int main(int argc, char **argv) {
    for (int i = 2; i < argc; i++) {
        clock_t start = clock();
        // The object is on the heap, since its arrays may be too large for the stack.
        Solution *solution = new Solution();
        auto answer = solution->METHOD(atoi(argv[i]));
        double seconds = double(clock() - start) / CLOCKS_PER_SEC;
        printf("\n%s %f %s\n", argv[1], seconds, harness::json(answer).c_str());
        fflush(stdout);
    }
}
