// HDU 5299 as a contestant would solve it: scanf, std::sort and a std::set of arcs.
// It trusts its input, where sprague also checks every pair of neighbours for a clash.
#include <algorithm>
#include <cmath>
#include <cstdio>
#include <set>
#include <vector>

struct Circle { long long x, y, r; };
static std::vector<Circle> circles;
static long long line;

static double height(int arc) {
    const Circle &c = circles[arc / 2];
    double rise = std::sqrt(double(c.r * c.r - (line - c.x) * (line - c.x)));
    return arc % 2 ? c.y + rise : c.y - rise;
}

struct Lower {
    bool operator()(int a, int b) const { return a / 2 == b / 2 ? a < b : height(a) < height(b); }
};

int main() {
    int cases, n;
    if (std::scanf("%d", &cases) != 1) return 1;
    while (cases-- && std::scanf("%d", &n) == 1) {
        circles.resize(n);
        std::vector<std::pair<long long, int>> events;
        for (int i = 0; i < n; i++) {
            Circle &c = circles[i];
            if (std::scanf("%lld %lld %lld", &c.x, &c.y, &c.r) != 3) return 1;
            events.push_back({c.x - c.r, i});
            events.push_back({c.x + c.r, n + i});
        }
        std::sort(events.begin(), events.end());
        std::set<int, Lower> arcs;
        std::vector<std::set<int, Lower>::iterator> place(n);
        std::vector<int> parent(n), inside(n + 1);
        for (auto [x, event] : events) {
            line = x;
            int i = event % n;
            if (event < n) {
                place[i] = arcs.insert(2 * i).first;
                auto next = std::next(arcs.insert(std::next(place[i]), 2 * i + 1));
                parent[i] = next == arcs.end() ? n : *next % 2 ? *next / 2 : parent[*next / 2];
            } else {
                arcs.erase(arcs.erase(place[i]));
                inside[parent[i]] ^= inside[i] + 1;
            }
        }
        std::puts(inside[n] ? "Alice" : "Bob");
    }
}
