/* A stand-in for Steam's library and its servers, for the tests. It is not Valve's code.

   Each loaded copy is one user's client. All copies map the file that STAND_IN_WORLD names, so they
   may be in one process or in several. Nothing is lost or late, and everyone is everyone's friend.
   Structs are written by their offsets on Linux and macOS, so as to share nothing with abi.py. */

#include <fcntl.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <time.h>
#include <unistd.h>

typedef uint64_t u64;
typedef uint32_t u32;

enum { USERS = 8, LOBBIES = 8, ENDS = 64, NEWS = 64, QUEUE = 1024, LONGEST = 1200, APP = 480 };
enum { NONE, CONNECTING, FINDING_ROUTE, CONNECTED, CLOSED_BY_PEER };
static const u64 FIRST_USER = 76561197960265728, FIRST_LOBBY = 109775240917155840;

typedef struct { int id, size; char data[704]; } News;
typedef struct { int size, flags; int64_t time; char data[LONGEST]; } Packet;
typedef struct { int user, state, longest; u32 read, written; Packet queue[QUEUE]; } End;
typedef struct { int owner, places; char poster[8192]; } Lobby;
typedef struct {
    bool is_running, is_offline, refuses_stats, listens;
    int lobby, invited_to, longest, calls, unlocked, stored;
    u32 read, written;
    char name[256];
    News news[NEWS], results[NEWS];
} User;

/* Index 0 of each table stands for "none". Ends 2n and 2n + 1 are one connection. */
static struct {
    int lobby_count, connection_count, unreleased;
    char achievements[30][64];
    User users[USERS];
    Lobby lobbies[LOBBIES];
    End ends[ENDS];
} *world;
static int file, self;
static bool is_open;
static User *me;

static void unlock(int *unused) { flock(file, LOCK_UN); }
#define LOCKED __attribute__((cleanup(unlock))) int lock = flock(file, LOCK_EX)
/* The real library would crash, too. */
#define CALLED if (!is_open) abort(); LOCKED
#define METHOD if (this != &self) abort(); CALLED
#define PUT(bytes, at, type, value) memcpy((char *)(bytes) + (at), &(type){value}, sizeof(type))

__attribute__((constructor)) static void attach(void) {
    file = open(getenv("STAND_IN_WORLD"), O_RDWR | O_CREAT, 0600);
    if (ftruncate(file, sizeof *world)) abort();
    world = mmap(0, sizeof *world, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
    self = atoi(getenv("STAND_IN_USER"));
    me = &world->users[self];
}

static char *blank(News *news, int id, int size) {
    *news = (News){id, size};
    return news->data;
}
static char *tell(User *user, int id, int size) {
    return blank(&user->news[user->written++ % NEWS], id, size);
}
static char *answer(int id, int size) {
    char *done = tell(me, 703, 16);
    PUT(done, 0, u64, ++me->calls), PUT(done, 8, int, id), PUT(done, 12, int, size);
    return blank(&me->results[me->calls % NEWS], id, size);
}
static int lobby_of(u64 id) { return id - FIRST_LOBBY < LOBBIES ? id - FIRST_LOBBY : 0; }
static User *user_of(u64 id) { return &world->users[id - FIRST_USER < USERS ? id - FIRST_USER : 0]; }
static int member(int lobby, int index) {
    for (int user = 1; user < USERS; user++)
        if (lobby && world->users[user].lobby == lobby && !index--) return user;
    return 0;
}
static int members(int lobby) {
    int count = 0;
    while (member(lobby, count)) count++;
    return count;
}
static void leave(void) {
    int old = me->lobby;
    me->lobby = 0;
    if (world->lobbies[old].owner == self) world->lobbies[old].owner = member(old, 0);
}
static bool is_mine(u32 end) { return end < ENDS && world->ends[end].user == self; }
static void change(u32 handle, int state) {
    End *end = &world->ends[handle];
    if (!end->user) return;
    char *news = tell(&world->users[end->user], 1221, 704);
    PUT(news, 0, u32, handle), PUT(news, 4, int, 16), PUT(news, 8, int, 8);
    PUT(news, 12, u64, FIRST_USER + world->ends[handle ^ 1].user), PUT(news, 148, u32, handle & 1);
    PUT(news, 180, int, state), PUT(news, 700, int, end->state);
    end->state = state;
}
static void hang_up(u32 handle, bool lingers) {
    End *far = &world->ends[handle ^ 1];
    if (!lingers) far->written = far->read;
    change(handle ^ 1, CLOSED_BY_PEER);
    world->ends[handle].user = 0;
}
static int longest_in(int count, const int (*options)[4]) {
    while (count--)
        if (options[count][0] == 49 && options[count][1] == 1) return options[count][2];
    return LONGEST;
}
static int achievement(const char *name) {
    for (int each = 0; each < 30; each++)
        if (!me->refuses_stats && !strcmp(world->achievements[each], name)) return 1 << each;
    return 0;
}

/* What a test does in the place of a person or of Valve. */

void stand_in_start(const char *name) { strcpy(me->name, name), me->is_running = true; }
void stand_in_quit(void) { LOCKED; me->is_running = false, tell(me, 704, 1); }
void stand_in_crash(void) { LOCKED; me->is_running = false, *tell(me, 117, 1) = 1; }
void stand_in_go_offline(void) { me->is_offline = true; }
void stand_in_refuse_stats(int refuses) { me->refuses_stats = refuses; }
void stand_in_define(int index, const char *name) { strcpy(world->achievements[index], name); }
void stand_in_limit_lobby(int places) { world->lobbies[me->lobby].places = places; }
void stand_in_accept_invitation(void) {
    LOCKED;
    if (me->invited_to) PUT(tell(me, 333, 16), 0, u64, FIRST_LOBBY + me->invited_to);
}
void stand_in_cut_lines(void) {
    LOCKED;
    for (u32 end = 0; end < ENDS; end++)
        if (is_mine(end)) change(end, CLOSED_BY_PEER), change(end ^ 1, CLOSED_BY_PEER);
}
int stand_in_stored(void) { return me->stored; }
int stand_in_lobby(void) { return me->lobby; }
int stand_in_leaks(void) {
    int count = world->unreleased;
    for (u32 end = 0; end < ENDS; end++) count += is_mine(end);
    return count;
}

/* The flat API. */

int SteamAPI_InitFlat(char *complaint) {
    if (!me->is_running) strcpy(complaint, "Steam is\nprobably not running");
    is_open = me->is_running;
    return is_open ? 0 : 2;
}
void SteamAPI_Shutdown(void) {
    CALLED;
    for (u32 end = 0; end < ENDS; end++)
        if (is_mine(end)) hang_up(end, false);
    leave();
    is_open = me->listens = false;
}
int SteamAPI_GetHSteamPipe(void) { return 1; }
void SteamAPI_ManualDispatch_Init(void) { CALLED; }
void SteamAPI_ManualDispatch_RunFrame(int pipe) { CALLED; }
bool SteamAPI_ManualDispatch_GetNextCallback(int pipe, char *callback) {
    CALLED;
    News *news = &me->news[me->read % NEWS];
    PUT(callback, 4, int, news->id), PUT(callback, 8, char *, news->data);
    PUT(callback, 16, int, news->size);
    return me->read != me->written;
}
void SteamAPI_ManualDispatch_FreeLastCallback(int pipe) {
    CALLED;
    memset(&me->news[me->read++ % NEWS], 0xFF, sizeof(News));
}
bool SteamAPI_ManualDispatch_GetAPICallResult(int pipe, u64 call, void *out, int size, int id,
                                              bool *has_failed) {
    CALLED;
    News *result = &me->results[call % NEWS];
    if (result->id != id || result->size != size) return false;
    memcpy(out, result->data, size);
    *has_failed = me->is_offline;
    return true;
}

#define INTERFACE(name) void *SteamAPI_Steam##name(void) { return &self; }
INTERFACE(User_v023) INTERFACE(UserStats_v013) INTERFACE(Matchmaking_v009)
INTERFACE(NetworkingUtils_SteamAPI_v004)
#ifdef SDK_164
INTERFACE(Utils_v010) INTERFACE(NetworkingSockets_SteamAPI_v012)
#else
INTERFACE(Utils_v011) INTERFACE(NetworkingSockets_SteamAPI_v013)
#endif
#ifdef OLD
INTERFACE(Friends_v017)
#else
INTERFACE(Friends_v018)
#endif
#define API(type, name, ...) type SteamAPI_ISteam##name(void *this, ##__VA_ARGS__)

API(u64, User_GetSteamID) { METHOD; return FIRST_USER + self; }
API(u32, Utils_GetAppID) { METHOD; return APP; }

API(bool, UserStats_GetAchievement, const char *name, bool *is_set) {
    METHOD;
    *is_set = me->unlocked & achievement(name);
    return achievement(name);
}
API(bool, UserStats_SetAchievement, const char *name) {
    METHOD;
    me->unlocked |= achievement(name);
    return achievement(name);
}
API(bool, UserStats_StoreStats) { METHOD; me->stored = me->unlocked; return true; }

API(const char *, Friends_GetPersonaName) { METHOD; return me->name; }
API(int, Friends_GetFriendCount, int flags) { METHOD; return flags == 4 ? USERS - 2 : 0; }
API(u64, Friends_GetFriendByIndex, int index, int flags) {
    METHOD;
    return FIRST_USER + index + 1 + (index + 1 >= self);
}
API(const char *, Friends_GetFriendPersonaName, u64 user) { METHOD; return user_of(user)->name; }
API(int, Friends_GetFriendPersonaState, u64 user) { METHOD; return user_of(user)->is_running; }
API(bool, Friends_GetFriendGamePlayed, u64 user, char *game) {
    METHOD;
    int lobby = user_of(user)->lobby;
    PUT(game, 0, u64, lobby ? APP : APP + 1), PUT(game, 16, u64, FIRST_LOBBY + lobby);
    return true;
}

API(u64, Matchmaking_CreateLobby, int kind, int places) {
    METHOD;
    char *result = answer(513, 12);
    if (kind == 1 && !me->is_offline) {
        world->lobbies[me->lobby = ++world->lobby_count] = (Lobby){self, places};
        PUT(result, 0, int, 1), PUT(result, 4, u64, FIRST_LOBBY + me->lobby);
    }
    return me->calls;
}
API(u64, Matchmaking_JoinLobby, u64 id) {
    METHOD;
    int lobby = lobby_of(id), count = members(lobby);
    int verdict = !count ? 2 : count >= world->lobbies[lobby].places ? 4 : 1;
    char *result = answer(504, 20);
    PUT(result, 0, u64, id), PUT(result, 16, u32, verdict);
    if (verdict == 1 && !me->is_offline) me->lobby = lobby;
    return me->calls;
}
API(void, Matchmaking_LeaveLobby, u64 id) { METHOD; if (lobby_of(id) == me->lobby) leave(); }
API(bool, Matchmaking_InviteUserToLobby, u64 id, u64 user) {
    METHOD;
    if (!me->is_offline) user_of(user)->invited_to = lobby_of(id);
    return !me->is_offline;
}
API(u64, Matchmaking_GetLobbyOwner, u64 id) {
    METHOD;
    return me->lobby && lobby_of(id) == me->lobby ? FIRST_USER + world->lobbies[me->lobby].owner : 0;
}
API(int, Matchmaking_GetNumLobbyMembers, u64 id) { METHOD; return members(lobby_of(id)); }
API(u64, Matchmaking_GetLobbyMemberByIndex, u64 id, int index) {
    METHOD;
    return FIRST_USER + member(lobby_of(id), index);
}
static bool was_requested[LOBBIES];
API(bool, Matchmaking_RequestLobbyData, u64 id) { METHOD; return was_requested[lobby_of(id)] = true; }
API(const char *, Matchmaking_GetLobbyData, u64 id, const char *key) {
    METHOD;
    int lobby = lobby_of(id);
    return lobby == me->lobby || was_requested[lobby] ? world->lobbies[lobby].poster : "";
}
API(bool, Matchmaking_SetLobbyData, u64 id, const char *key, const char *value) {
    METHOD;
    Lobby *lobby = &world->lobbies[lobby_of(id)];
    return lobby->owner == self && strcpy(lobby->poster, value);
}

API(void, NetworkingUtils_InitRelayNetworkAccess) { METHOD; }
API(u32, NetworkingSockets_CreateListenSocketP2P, int port, int count, const void *options) {
    METHOD;
    if (me->listens) return 0;
    me->longest = longest_in(count, options);
    return me->listens = true;
}
API(u32, NetworkingSockets_ConnectP2P, const u64 *peer, int port, int count, const void *options) {
    METHOD;
    u32 near = 2 * ++world->connection_count, far = near + 1;
    if (far >= ENDS || peer[0] != (8ull << 32 | 16)) abort();
    User *called = user_of(peer[1]);
    world->ends[near].user = self, world->ends[near].longest = longest_in(count, options);
    world->ends[far].user = called->listens ? called - world->users : 0;
    world->ends[far].longest = called->longest;
    change(near, CONNECTING), change(far, CONNECTING);
    return near;
}
API(int, NetworkingSockets_AcceptConnection, u32 end) {
    METHOD;
    if (!is_mine(end) || world->ends[end].state != CONNECTING) return 11;
    change(end, FINDING_ROUTE), change(end ^ 1, FINDING_ROUTE);
    return 1;
}
API(bool, NetworkingSockets_CloseConnection, u32 end, int why, const char *text, bool lingers) {
    METHOD;
    return is_mine(end) && (hang_up(end, lingers), true);
}
/* A route is found after somebody has first looked for it. */
API(int, NetworkingSockets_GetConnectionRealTimeStatus, u32 end, int *status, int n, void *lanes) {
    METHOD;
    if (!is_mine(end)) return 3;
    memset(status, 0, 120);
    status[0] = world->ends[end].state, status[1] = 30;
    if (status[0] == FINDING_ROUTE) change(end, CONNECTED), change(end ^ 1, CONNECTED);
    return 1;
}
API(int, NetworkingSockets_SendMessageToConnection, u32 end, const void *data, u32 size, int flags,
    int64_t *number) {
    METHOD;
    if (!is_mine(end) || world->ends[end].state != CONNECTED) return 3;
    End *far = &world->ends[end ^ 1];
    if (size > far->longest) return change(end, CLOSED_BY_PEER), change(end ^ 1, CLOSED_BY_PEER), 1;
    if (far->written - far->read == QUEUE) return 25;
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    /* Tests outrun the clock, so a connection's gains 4 ms with each message that was read. */
    int64_t time = now.tv_sec * 1000000ll + now.tv_nsec / 1000 + far->read * 4000ll;
    Packet *packet = &far->queue[far->written++ % QUEUE];
    *packet = (Packet){size, flags & 8, time};
    memcpy(packet->data, data, size);
    return 1;
}
API(int, NetworkingSockets_ReceiveMessagesOnConnection, u32 handle, char **out, int most) {
    METHOD;
    if (!is_mine(handle)) return -1;
    End *end = &world->ends[handle];
    int count = 0;
    for (; count < most && end->read != end->written; world->unreleased++) {
        Packet *packet = &end->queue[end->read++ % QUEUE];
        char *message = out[count++] = calloc(1, 216 + packet->size);
        PUT(message, 0, void *, memcpy(message + 216, packet->data, packet->size));
        PUT(message, 8, int, packet->size), PUT(message, 160, int64_t, packet->time);
        PUT(message, 196, int, packet->flags);
    }
    return count;
}
void SteamAPI_SteamNetworkingMessage_t_Release(void *message) {
    CALLED;
    world->unreleased--;
    free(message);
}
