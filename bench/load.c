// A WebSocket load generator for Linux. In C, so that it costs less than any server it drives.
//
//   load PLAN SCRIPT READY EVENTS WINDOW PERIOD WARM SECONDS
//
// PLAN has a line for each socket, table by table: "table <tab> port <tab> path <tab> hello".
// SCRIPT has a line for each command, and is repeated: "socket <tab> before <tab> after". That
// socket of the table sends the two texts, with the command's number between them.
// A socket is ready at a frame that starts with READY. Events come in frames that start with
// EVENTS. Each table keeps WINDOW commands in flight or, with a PERIOD, sends one every PERIOD
// seconds. A command is done when every socket of its table has its event.
//
// Prints "ready", "start" after WARM seconds, "stop" after SECONDS more, and then its figures as
// JSON. Fails unless every socket got every event, once and in order.

#define _GNU_SOURCE
#include <arpa/inet.h>
#include <netinet/tcp.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/epoll.h>
#include <time.h>
#include <unistd.h>

enum { MAX_SOCKETS = 20000, MAX_WINDOW = 64, MAX_DIALLING = 100 };
enum { MAX_SCRIPT = 1024, MAX_SAMPLES = 1 << 22 };

typedef struct {
  int fd, table, port, upgraded, ready;
  char *path, *hello, *partial;
  size_t partial_size;
  long received, seq;
} Socket;

typedef struct {
  Socket *first;
  int sockets, awaited[MAX_WINDOW];
  long sent, done;
  double sent_at[MAX_WINDOW];
} Table;

typedef struct {
  int socket;
  char *before, *after;
} Play;

static Play script[MAX_SCRIPT];
static Socket sockets[MAX_SOCKETS];
static Table tables[MAX_SOCKETS];
static double latencies[MAX_SAMPLES], period;
static const char *ready_mark, *events_mark;
static int play_count, socket_count, table_count, ready_count, poller, sending, measuring;
static long in_flight, commands, deliveries, samples;

static double now(void) {
  struct timespec t;
  clock_gettime(CLOCK_MONOTONIC, &t);
  return t.tv_sec + t.tv_nsec / 1e9;
}

static void fail(const char *problem, const char *detail, size_t size) {
  fprintf(stderr, "load: %s %.*s\n", problem, (int)(size < 300 ? size : 300), detail);
  exit(1);
}

static int starts(const char *data, size_t size, const char *mark) {
  return size >= strlen(mark) && !memcmp(data, mark, strlen(mark));
}

static void write_all(Socket *s, const void *data, size_t size) {
  if (write(s->fd, data, size) != (ssize_t)size) fail("could not write", "", 0);
}

// A mask of zeros leaves the payload as it is.
static void send_frame(Socket *s, int opcode, const char *payload, size_t size) {
  unsigned char frame[8192] = {0x80 | opcode, 0x80 | (size < 126 ? size : 126)};
  size_t header = size < 126 ? 6 : 8;
  if (size >= 126) frame[2] = size >> 8, frame[3] = size;
  memcpy(frame + header, payload, size);
  write_all(s, frame, header + size);
}

static void send_command(Table *t, double due) {
  char command[4096];
  if (t->sent - t->done == MAX_WINDOW) fail("the server has fallen too far behind", "", 0);
  t->awaited[t->sent % MAX_WINDOW] = t->sockets;
  t->sent_at[t->sent % MAX_WINDOW] = due;
  in_flight++;
  // Tables start at different lines, so that any moment has the script's whole mix.
  Play *play = &script[(t->sent + (t - tables)) % play_count];
  int size = sprintf(command, "%s%ld%s", play->before, ++t->sent, play->after);
  send_frame(t->first + play->socket, 1, command, size);
}

static void take_event(Socket *s, long seq) {
  Table *t = &tables[s->table];
  if (s->received == t->sent) fail("an event came that nobody sent", "", 0);
  if (s->received && seq != s->seq + 1) fail("an event was lost, doubled or late", "", 0);
  s->seq = seq;
  deliveries += measuring;
  int slot = s->received++ % MAX_WINDOW;
  if (--t->awaited[slot]) return;
  t->done++, in_flight--, commands += measuring;
  if (measuring && samples < MAX_SAMPLES) latencies[samples++] = now() - t->sent_at[slot];
  if (sending && !period) send_command(t, now());
}

static void take_frame(Socket *s, int opcode, const char *data, size_t size) {
  const char *end = data + size;
  if (opcode == 8 || starts(data, size, "{\"type\":\"error\"")) fail("was told", data, size);
  if (opcode == 9) {
    send_frame(s, 10, data, size);
  } else if (size == 1 && *data == '2') {
    send_frame(s, 1, "3", 1); // Engine.IO's own ping.
  } else if (!s->ready) {
    if (starts(data, size, ready_mark)) s->ready = 1, ready_count++;
  } else if (starts(data, size, events_mark)) {
    while ((data = memmem(data, end - data, "{\"seq\":", 7))) take_event(s, atol(data += 7));
  }
}

// Returns how many bytes made up whole frames.
static size_t take_frames(Socket *s, const char *data, size_t size) {
  size_t at = 0;
  if (!s->upgraded) {
    const char *end = memmem(data, size, "\r\n\r\n", 4);
    if (!end) return 0;
    if (!starts(data, size, "HTTP/1.1 101")) fail("was refused", data, size);
    if (*s->hello) send_frame(s, 1, s->hello, strlen(s->hello));
    s->upgraded = 1, at = end + 4 - data;
  }
  while (size - at >= 2) {
    const unsigned char *frame = (const unsigned char *)data + at;
    size_t length = frame[1] & 127, header = length < 126 ? 2 : length == 126 ? 4 : 10;
    if (size - at < header) break;
    if (header > 2) length = 0;
    for (size_t i = 2; i < header; i++) length = length << 8 | frame[i];
    if (size - at < header + length) break;
    take_frame(s, frame[0] & 15, data + at + header, length);
    at += header + length;
  }
  return at;
}

static void take_bytes(Socket *s) {
  static char data[1 << 22];
  memcpy(data, s->partial, s->partial_size);
  ssize_t got = read(s->fd, data + s->partial_size, sizeof data - s->partial_size);
  if (got <= 0) fail("lost a connection", "", 0);
  size_t size = s->partial_size + got, used = take_frames(s, data, size);
  if ((s->partial_size = size - used)) {
    s->partial = memcpy(realloc(s->partial, size - used), data + used, size - used);
  }
}

static void poll_once(int wait_ms) {
  struct epoll_event events[1024];
  int count = epoll_wait(poller, events, 1024, wait_ms);
  for (int i = 0; i < count; i++) take_bytes(events[i].data.ptr);
}

static void dial(Socket *s) {
  struct sockaddr_in address = {AF_INET, htons(s->port), {htonl(INADDR_LOOPBACK)}, {0}};
  char request[1024];
  s->fd = socket(AF_INET, SOCK_STREAM, 0);
  setsockopt(s->fd, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
  if (connect(s->fd, (struct sockaddr *)&address, sizeof address)) fail("could not connect", "", 0);
  epoll_ctl(poller, EPOLL_CTL_ADD, s->fd, &(struct epoll_event){EPOLLIN, {s}});
  write_all(s, request, sprintf(request,
    "GET %s HTTP/1.1\r\nHost: 127.0.0.1\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
    "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\nSec-WebSocket-Version: 13\r\n\r\n", s->path));
}

static void read_plan(const char *path) {
  char line[1024];
  for (FILE *plan = fopen(path, "r"); fgets(line, sizeof line, plan);) {
    char *rest = strdup(line);
    Socket *s = &sockets[socket_count++];
    s->table = atoi(strsep(&rest, "\t"));
    s->port = atoi(strsep(&rest, "\t"));
    s->path = strsep(&rest, "\t");
    s->hello = strsep(&rest, "\n");
    if (!tables[s->table].sockets++) tables[s->table].first = s, table_count++;
  }
}

static void read_script(const char *path) {
  char line[4000];
  for (FILE *file = fopen(path, "r"); fgets(line, sizeof line, file);) {
    char *rest = strdup(line);
    Play *play = &script[play_count++];
    play->socket = atoi(strsep(&rest, "\t"));
    play->before = strsep(&rest, "\t");
    play->after = strsep(&rest, "\n");
  }
}

// A paced command is timed from when it was due, so that a stall can't hide its own cost.
static void run_for(double seconds) {
  static double due;
  static long turn;
  if (!due) due = now();
  for (double end = now() + seconds; now() < end; poll_once(period ? 1 : 10)) {
    for (; period && due <= now(); due += period / table_count) {
      send_command(&tables[turn++ % table_count], due);
    }
  }
}

static void say(const char *word) { puts(word), fflush(stdout); }

static int ascending(const void *a, const void *b) {
  return (*(double *)a > *(double *)b) - (*(double *)a < *(double *)b);
}

int main(int argc, char **argv) {
  if (argc != 9) fail("see the top of load.c for the arguments", "", 0);
  read_plan(argv[1]), read_script(argv[2]);
  ready_mark = argv[3], events_mark = argv[4], period = atof(argv[6]);
  poller = epoll_create1(0);

  double deadline = now() + 120;
  for (int dialled = 0; ready_count < socket_count; poll_once(10)) {
    while (dialled < socket_count && dialled - ready_count < MAX_DIALLING) {
      dial(&sockets[dialled++]);
    }
    if (now() > deadline) fail("not every socket became ready", "", 0);
  }
  say("ready");

  sending = 1;
  for (int round = 0; round < atoi(argv[5]); round++) {
    for (int i = 0; i < table_count; i++) send_command(&tables[i], now());
  }
  run_for(atof(argv[7]));
  say("start");
  double began = now();
  measuring = 1, run_for(atof(argv[8])), measuring = sending = 0;
  double seconds = now() - began;
  say("stop");

  for (deadline = now() + 30; in_flight; poll_once(10)) {
    if (now() > deadline) fail("some events never arrived", "", 0);
  }
  qsort(latencies, samples, sizeof *latencies, ascending);
  printf("{\"commands\": %f, \"deliveries\": %f, \"p50_ms\": %f, \"p99_ms\": %f}\n",
         commands / seconds, deliveries / seconds, latencies[samples / 2] * 1e3,
         latencies[samples * 99 / 100] * 1e3);
}
