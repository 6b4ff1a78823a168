// HDU 5299 by largest-first insertion, with one of the mistakes that people make:
//   c++ -O2 -DMISTAKE=squares circles.cpp && sprague check hdu5299 -- ./a.out
// Even with `none` it takes quadratic time.
#include <algorithm>
#include <cstdio>
#include <vector>

enum { none, squares, no_plus_one, sum_not_xor, stale, margin, unsorted, parity, always_alice };

struct Circle { int x, y, r; };
std::vector<Circle> circles;
std::vector<int> inside[20002];

bool holds(Circle outer, Circle inner) {
    long long dx = outer.x - inner.x, dy = outer.y - inner.y, distance = dx * dx + dy * dy;
    if (MISTAKE == squares) distance = int(unsigned(distance));
    long long room = outer.r - inner.r - (MISTAKE == margin);
    return MISTAKE == unsorted ? distance < 1LL * outer.r * outer.r : distance < room * room;
}

int value(int node) {
    int total = 0;
    for (int child : inside[node]) {
        int worth = MISTAKE == no_plus_one ? std::max(value(child), 1) : value(child) + 1;
        total = MISTAKE == sum_not_xor && node ? total + worth : total ^ worth;
    }
    return total;
}

int main() {
    int cases, n, total = 0;
    for (std::scanf("%d", &cases); cases-- && std::scanf("%d", &n) == 1;) {
        circles.resize(n + 1);
        for (int i = 1; i <= n; i++) std::scanf("%d %d %d", &circles[i].x, &circles[i].y, &circles[i].r);
        if (MISTAKE != unsorted)
            std::sort(circles.begin() + 1, circles.end(), [](Circle a, Circle b) { return a.r > b.r; });
        for (int i = 0; i <= n; i++) inside[i].clear();
        for (int i = 1; i <= n; i++) {
            int node = 0;
            for (size_t at = 0; at < inside[node].size();) {
                int child = inside[node][at++];
                if (holds(circles[child], circles[i])) node = child, at = 0;
            }
            inside[node].push_back(i);
        }
        total = (MISTAKE == stale ? total : 0) ^ value(0);
        bool wins = MISTAKE == always_alice || (MISTAKE == parity ? n % 2 : total);
        std::puts(wins ? "Alice" : "Bob");
    }
}
