#include "terminal/screen.h"

#include <errno.h>
#include <glib.h>
#include <poll.h>
#include <signal.h>
#include <string.h>
#include <sys/ioctl.h>
#include <termios.h>
#include <unistd.h>

/* TAKE switches to the alternate screen, hides the cursor and turns off line wrapping. GIVE_BACK
 * undoes all three. */
#define TAKE "\033[?1049h\033[?25l\033[?7l"
#define GIVE_BACK "\033[0m\033[?7h\033[?25h\033[?1049l"

static const int SIGNALS[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGTSTP, SIGPIPE, SIGABRT, SIGSEGV};
static struct sigaction actions_before[G_N_ELEMENTS(SIGNALS)];
static struct termios cooked;
static bool has_keyboard;

static void say(const char *codes) {
    if (write(STDOUT_FILENO, codes, strlen(codes)) < 0)
        has_keyboard = false;
}

static void take(void) {
    struct termios raw = cooked;
    raw.c_lflag &= ~(tcflag_t)(ICANON | ECHO);
    raw.c_cc[VMIN] = 1;
    if (has_keyboard)
        tcsetattr(STDIN_FILENO, TCSANOW, &raw);
    say(TAKE);
}

static void give_back(void) {
    if (has_keyboard)
        tcsetattr(STDIN_FILENO, TCSAFLUSH, &cooked);
    say(GIVE_BACK);
}

/* Restores the terminal, and then lets the signal take its default action. The code after raise()
 * runs only when the program resumes after Ctrl-Z. */
static void handle(int number) {
    int saved = errno;
    struct sigaction ours;
    give_back();
    sigaction(number, &(struct sigaction){.sa_handler = SIG_DFL}, &ours);
    raise(number);
    sigaction(number, &ours, NULL);
    take();
    errno = saved;
}

void screen_enter(void) {
    has_keyboard = tcgetattr(STDIN_FILENO, &cooked) == 0;
    for (size_t i = 0; i < G_N_ELEMENTS(SIGNALS); i++)
        sigaction(SIGNALS[i],
                  &(struct sigaction){.sa_handler = handle, .sa_flags = SA_NODEFER | SA_RESTART},
                  &actions_before[i]);
    take();
}

void screen_leave(void) {
    give_back();
    for (size_t i = 0; i < G_N_ELEMENTS(SIGNALS); i++)
        sigaction(SIGNALS[i], &actions_before[i], NULL);
}

void screen_size(int *columns, int *rows) {
    struct winsize size = {0};
    ioctl(STDOUT_FILENO, TIOCGWINSZ, &size);
    *columns = size.ws_col ? size.ws_col : 80;
    *rows = size.ws_row ? size.ws_row : 24;
}

static int read_byte(int milliseconds) {
    unsigned char byte;
    if (poll(&(struct pollfd){.fd = has_keyboard ? STDIN_FILENO : -1,
                              .events = POLLIN,
                              .revents = 0},
             1, milliseconds) <= 0)
        return KEY_NONE;
    return read(STDIN_FILENO, &byte, 1) == 1 ? byte : KEY_GONE;
}

int screen_read_key(int milliseconds) {
    enum { ESCAPE = 27, SEQUENCE_MS = 30 };
    int key = read_byte(milliseconds);
    if (key != ESCAPE)
        return key;
    if (read_byte(SEQUENCE_MS) == KEY_NONE)
        return 'q';
    key = read_byte(SEQUENCE_MS);
    return key == 'D' ? KEY_LEFT : key == 'C' ? KEY_RIGHT : KEY_NONE;
}
