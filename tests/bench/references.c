/* What botarena is measured against. Each plays two trivial bots, and keeps nothing.
 *
 *   references floor TICKS                    C processes, and frames of botarena's sizes over
 * pipes references usual TICKS MATCHES COMMAND... a fresh COMMAND for each bot in each match, JSON
 * lines */
#include "wire/frames.h"

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    REQUEST = sizeof(FrameHeader) + sizeof(TickFrame),
    ANSWER = sizeof(FrameHeader) + sizeof(ActionFrame)
};

static const char STATE[] =
    "{\"own_position\":{\"x\":10.5,\"y\":50.25},\"opponent_position\":{\"x\":90.5,\"y\":50.25},"
    "\"own_facing\":{\"dx\":1.0,\"dy\":0.0},\"opponent_facing\":{\"dx\":-1.0,\"dy\":0.0},\"own_"
    "hp\":100,"
    "\"opponent_hp\":100,\"ranged_cooldown_remaining\":0,\"ranged_uses_remaining\":5,\"tick\":1}\n";

typedef struct {
    int requests, answers;
} Player;

static void require(bool done) {
    if (!done) {
        perror("references");
        exit(1);
    }
}

static Player start(char **command) {
    int down[2], up[2];
    require(pipe2(down, O_CLOEXEC) == 0 && pipe2(up, O_CLOEXEC) == 0);
    if (fork() == 0) {
        dup2(down[0], STDIN_FILENO);
        dup2(up[1], STDOUT_FILENO);
        closefrom(STDERR_FILENO + 1);
        require(!command || execvp(command[0], command) == 0);
        for (char frame[REQUEST]; read(STDIN_FILENO, frame, REQUEST) == REQUEST;)
            require(write(STDOUT_FILENO, frame, ANSWER) == ANSWER);
        _exit(0);
    }
    close(down[0]);
    close(up[1]);
    return (Player){down[1], up[0]};
}

static void play(long ticks, char **command) {
    Player players[SIDES] = {start(command), start(command)};
    size_t size = command ? strlen(STATE) : REQUEST;
    char answer[4096];
    for (long tick = 0; tick < ticks; tick++) {
        for (int side = 0; side < SIDES; side++)
            require(write(players[side].requests, STATE, size) > 0);
        for (int side = 0; side < SIDES; side++)
            require(read(players[side].answers, answer, sizeof answer) > 0);
    }
    for (int side = 0; side < SIDES; side++) {
        close(players[side].requests);
        close(players[side].answers);
    }
    while (wait(NULL) > 0)
        continue;
}

int main(int argc, char **argv) {
    require(argc == 3 || argc > 4);
    for (long match = 0; match < (argc == 3 ? 1 : strtol(argv[3], NULL, 10)); match++)
        play(strtol(argv[2], NULL, 10), argc == 3 ? NULL : argv + 4);
    return 0;
}
