// HDU 4111 with scanf and the closed form, so that no time goes into a table.
#include <cstdio>

int main() {
    int cases, n, size;
    if (std::scanf("%d", &cases) != 1) return 1;
    for (int number = 1; number <= cases && std::scanf("%d", &n) == 1; number++) {
        int ones = 0, rest = -1;
        while (n-- && std::scanf("%d", &size) == 1) {
            if (size == 1) ones++;
            else rest += size + 1;
        }
        bool wins = rest <= 2 ? ones % 3 != 0 : ones % 2 || rest % 2;
        std::printf("Case #%d: %s\n", number, wins ? "Alice" : "Bob");
    }
}
