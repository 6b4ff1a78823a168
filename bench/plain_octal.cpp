// The plain quadratic loop for octal 0.007: take 3 stones, and leave up to two heaps.
#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <vector>

int main(int, char **argv) {
    int last = std::atoi(argv[1]);
    std::vector<unsigned short> values(last + 1);
    std::vector<unsigned char> seen(1 << 16);
    unsigned short *g = values.data();
    unsigned char *marks = seen.data();
    for (int n = 3, top = 1; n <= last; n++) {
        std::fill(marks, marks + top + 1, 0);
        for (int a = 0, b = n - 3; a <= b; a++, b--) marks[g[a] ^ g[b]] = 1;
        while (marks[g[n]]) g[n]++;
        if (g[n] >= top) top *= 2;
    }
    std::printf("%d\n", g[last]);
}
