// Calls a LeetCode answer for each size, and prints "MARK SECONDS JSON" on a line after each call.
#include <limits.h>
#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#define main main_of_submission
#include "submission.c"
#undef main
#define HARNESS_CALLS_METHOD

int main(int argc, char **argv) {
    for (int i = 2; i < argc; i++) {
        clock_t start = clock();
#ifdef HARNESS_CALLS_totalNQueens
        long long total = totalNQueens(atoi(argv[i]));
        printf("\n%s %f %lld\n", argv[1], (double)(clock() - start) / CLOCKS_PER_SEC, total);
#else
        int count = 0;
        int *heights = NULL;
        char ***boards = solveNQueens(atoi(argv[i]), &count, &heights);
        printf("\n%s %f [", argv[1], (double)(clock() - start) / CLOCKS_PER_SEC);
        for (int board = 0; board < count; board++) {
            printf(board ? ",[" : "[");
            for (int row = 0; row < heights[board]; row++) {
                printf(row ? ",\"" : "\"");
                for (char *c = boards[board][row]; *c; c++) {
                    putchar(*c < ' ' || *c > '~' || *c == '"' || *c == '\\' ? '?' : *c);
                }
                putchar('"');
            }
            putchar(']');
        }
        printf("]\n");
#endif
        fflush(stdout);
    }
    return 0;
}
