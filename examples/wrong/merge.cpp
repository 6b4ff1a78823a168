// HDU 4111, with one of the mistakes that people make:
//   c++ -O2 -DMISTAKE=lone_two merge.cpp && sprague check hdu4111 -- ./a.out
#include <cstdio>
#include <vector>

enum { none, lone_two, parity, stale, small_table, short_sum, no_merges, from_zero, always_alice };

int main() {
    int cases, n, size, ones = 0;
    std::scanf("%d", &cases);
    for (int number = 1; number <= cases && std::scanf("%d", &n) == 1; number++) {
        int rest = 0;
        if (MISTAKE != stale) ones = 0;
        while (n-- && std::scanf("%d", &size) == 1) {
            if (size == 1) ones++;
            else rest += size + (rest > 0 && MISTAKE != no_merges);
        }
        if (MISTAKE == small_table) std::vector<char>(1005).at(rest);
        if (MISTAKE == short_sum) rest = short(rest);
        bool wins = rest <= (MISTAKE == lone_two ? 0 : 2) ? ones % 3 : ones % 2 || rest % 2;
        if (MISTAKE == parity) wins = (rest + 2 * ones - !rest) % 2;
        if (MISTAKE == always_alice) wins = true;
        std::printf("Case #%d: %s\n", number - (MISTAKE == from_zero), wins ? "Alice" : "Bob");
    }
}
