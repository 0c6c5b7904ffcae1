BEGIN TRANSACTION;
CREATE TABLE "host_claim" ("channel" INTEGER NOT NULL PRIMARY KEY, "server" INTEGER NOT NULL, "game" TEXT NOT NULL, "parent" INTEGER, "heard" INTEGER);
INSERT INTO "host_claim" VALUES(1593540291330048004,1593540240998400001,'snake',NULL,1593540341661696000);
INSERT INTO "host_claim" VALUES(1593540341661696006,1593540240998400001,'wordbattle',NULL,NULL);
INSERT INTO "host_claim" VALUES(1593540341661696017,1593540240998400001,'wordbattle',NULL,NULL);
INSERT INTO "host_claim" VALUES(1593540358438912005,1593540240998400001,'wordbattle',NULL,NULL);
INSERT INTO "host_claim" VALUES(1593540358438912011,1593540240998400001,'wordbattle',NULL,NULL);
INSERT INTO "host_claim" VALUES(1593540358438912014,1593540240998400001,'wordbattle',NULL,NULL);
INSERT INTO "host_claim" VALUES(1593540358438912030,1593540240998400001,'wordbattle',NULL,NULL);
INSERT INTO "host_claim" VALUES(1593540358438912034,1593540240998400001,'shiritori',NULL,1593540358438912040);
INSERT INTO "host_claim" VALUES(1593540358438912047,1593540240998400001,'shibboleth',NULL,NULL);
INSERT INTO "host_claim" VALUES(1593540358438912064,1593540240998400001,'shibboleth',NULL,NULL);
INSERT INTO "host_claim" VALUES(1593540358438912081,1593540240998400001,'shibboleth',NULL,NULL);
INSERT INTO "host_claim" VALUES(1593540358438912086,1593540240998400001,'relay',NULL,1593540358438912090);
CREATE TABLE "host_commands" ("server" INTEGER NOT NULL PRIMARY KEY, "digest" TEXT NOT NULL);
INSERT INTO "host_commands" VALUES(0,'5c5a6ab13fc17d886223cb8f04f84032fada4982f035296049d1edab2acb831c');
INSERT INTO "host_commands" VALUES(1593540240998400001,'af69c849ac7e1b5d8b08ac118d274ff7cc736ca733b1e6943a06b5ff7699cad1');
CREATE TABLE "host_erasure" ("server" INTEGER NOT NULL, "member" INTEGER NOT NULL, PRIMARY KEY ("server", "member"));
CREATE TABLE "host_member" ("server" INTEGER NOT NULL, "member" INTEGER NOT NULL, "name" TEXT NOT NULL, "username" TEXT NOT NULL, "is_bot" INTEGER NOT NULL, PRIMARY KEY ("server", "member"));
INSERT INTO "host_member" VALUES(1593540240998400001,1593540240998400002,'Olive','olive_0',0);
INSERT INTO "host_member" VALUES(1593540240998400001,1593540240998400009,'Ann','ann_1',0);
INSERT INTO "host_member" VALUES(1593540240998400001,1593540240998400010,'Bob','bob_2',0);
INSERT INTO "host_member" VALUES(1593540240998400001,1593540240998400017,'Ivy','ivy_9',0);
INSERT INTO "host_member" VALUES(1593540240998400001,1593540240998400011,'Cat','cat_3',0);
INSERT INTO "host_member" VALUES(1593540240998400001,1593540240998400012,'Dan','dan_4',0);
INSERT INTO "host_member" VALUES(1593540240998400001,1593540240998400013,'Eve','eve_5',0);
INSERT INTO "host_member" VALUES(1593540240998400001,1593540240998400014,'Fay','fay_6',0);
INSERT INTO "host_member" VALUES(1593540240998400001,1593540240998400015,'Gus','gus_7',0);
INSERT INTO "host_member" VALUES(1593540240998400001,1593540240998400016,'Hal','hal_8',0);
CREATE TABLE "host_message" ("channel" INTEGER NOT NULL, "game" TEXT NOT NULL, "key" TEXT NOT NULL, "server" INTEGER NOT NULL, "message" INTEGER NOT NULL, PRIMARY KEY ("channel", "game", "key"));
INSERT INTO "host_message" VALUES(1593540240998400076,'wordbattle','puzzle',1593540240998400001,1593540257775616000);
INSERT INTO "host_message" VALUES(1593540257775616004,'wordbattle','puzzle',1593540240998400001,1593540274552832000);
INSERT INTO "host_message" VALUES(1593540274552832004,'wordbattle','puzzle',1593540240998400001,1593540291330048000);
INSERT INTO "host_message" VALUES(1593540341661696006,'wordbattle','puzzle',1593540240998400001,1593540358438912000);
INSERT INTO "host_message" VALUES(1593540341661696017,'wordbattle','puzzle',1593540240998400001,1593540358438912001);
INSERT INTO "host_message" VALUES(1593540341661696017,'wordbattle','move',1593540240998400001,1593540358438912004);
INSERT INTO "host_message" VALUES(1593540358438912005,'wordbattle','lobby',1593540240998400001,1593540358438912007);
INSERT INTO "host_message" VALUES(1593540358438912011,'wordbattle','puzzle',1593540240998400001,1593540358438912013);
INSERT INTO "host_message" VALUES(1593540358438912014,'wordbattle','quest',1593540240998400001,1593540358438912019);
INSERT INTO "host_message" VALUES(1593540358438912022,'wordbattle','quest',1593540240998400001,1593540358438912027);
INSERT INTO "host_message" VALUES(1593540358438912030,'wordbattle','quest',1593540240998400001,1593540358438912032);
INSERT INTO "host_message" VALUES(1593540358438912047,'shibboleth','list',1593540240998400001,1593540358438912061);
INSERT INTO "host_message" VALUES(1593540358438912047,'shibboleth','veto',1593540240998400001,1593540358438912063);
INSERT INTO "host_message" VALUES(1593540358438912064,'shibboleth','list',1593540240998400001,1593540358438912078);
INSERT INTO "host_message" VALUES(1593540358438912064,'shibboleth','pause',1593540240998400001,1593540358438912080);
INSERT INTO "host_message" VALUES(1593540358438912081,'shibboleth','lobby',1593540240998400001,1593540358438912085);
INSERT INTO "host_message" VALUES(1593540358438912086,'relay','card',1593540240998400001,1593540358438912088);
CREATE TABLE "host_migration" ("id" INTEGER NOT NULL PRIMARY KEY, "name" VARCHAR(255) NOT NULL, "applied" DATETIME NOT NULL);
INSERT INTO "host_migration" VALUES(1,'0001_initial','2026-12-25 16:30:13.172733');
CREATE TABLE "host_secret" ("name" TEXT NOT NULL PRIMARY KEY, "value" TEXT NOT NULL);
INSERT INTO "host_secret" VALUES('fingerprint','ad482df445cc272029aa078e71e82187ff17bfeae51be808766c98bdfd4717d7');
CREATE TABLE "host_server" ("server" INTEGER NOT NULL PRIMARY KEY, "prefix" TEXT, "welcomed" INTEGER NOT NULL, "removed_at" REAL);
INSERT INTO "host_server" VALUES(1593540240998400001,'?',0,NULL);
CREATE TABLE "host_setting" ("server" INTEGER NOT NULL, "game" TEXT NOT NULL, "name" TEXT NOT NULL, "value" TEXT NOT NULL, PRIMARY KEY ("server", "game", "name"));
INSERT INTO "host_setting" VALUES(1593540240998400001,'snake','min_length','4');
INSERT INTO "host_setting" VALUES(1593540240998400001,'snake','success_emoji','✅');
INSERT INTO "host_setting" VALUES(1593540240998400001,'relay','seconds','600');
CREATE TABLE "host_switch" ("server" INTEGER NOT NULL, "game" TEXT NOT NULL, "enabled" INTEGER NOT NULL, "generation" INTEGER NOT NULL, PRIMARY KEY ("server", "game"));
INSERT INTO "host_switch" VALUES(1593540240998400001,'shibboleth',1,0);
INSERT INTO "host_switch" VALUES(1593540240998400001,'shiritori',1,0);
INSERT INTO "host_switch" VALUES(1593540240998400001,'snake',1,0);
INSERT INTO "host_switch" VALUES(1593540240998400001,'wordbattle',1,0);
INSERT INTO "host_switch" VALUES(1593540240998400001,'relay',1,0);
CREATE TABLE "host_timer" ("channel" INTEGER NOT NULL, "game" TEXT NOT NULL, "name" TEXT NOT NULL, "key" TEXT NOT NULL, "server" INTEGER NOT NULL, "due" REAL NOT NULL, "arguments" TEXT NOT NULL, "alive_at" REAL, PRIMARY KEY ("channel", "game", "name", "key"));
INSERT INTO "host_timer" VALUES(1593540341661696006,'wordbattle','next_clue','',1593540240998400001,1800000043.0,'[]',1800000028.0);
INSERT INTO "host_timer" VALUES(1593540341661696017,'wordbattle','move_lapses','',1593540240998400001,1800000043.0,'[]',1800000028.0);
INSERT INTO "host_timer" VALUES(1593540358438912005,'wordbattle','lobby_lapses','',1593540240998400001,1800000328.0,'[]',1800000028.0);
INSERT INTO "host_timer" VALUES(1593540358438912011,'wordbattle','next_clue','',1593540240998400001,1800000043.0,'[]',1800000028.0);
INSERT INTO "host_timer" VALUES(1593540358438912014,'wordbattle','quest_vote_closes','',1593540240998400001,1800000088.0,'[]',1800000028.0);
INSERT INTO "host_timer" VALUES(1593540358438912014,'wordbattle','check_card','',1593540240998400001,1800000030.0,'[]',NULL);
INSERT INTO "host_timer" VALUES(1593540358438912030,'wordbattle','invitation_lapses','',1593540240998400001,1800000328.0,'[]',1800000028.0);
INSERT INTO "host_timer" VALUES(1593540358438912034,'shiritori','rested','scholar',1593540240998400001,1800000148.0,'[]',NULL);
INSERT INTO "host_timer" VALUES(1593540358438912034,'shiritori','lose_patience','',1593540240998400001,1800000328.0,'[]',NULL);
INSERT INTO "host_timer" VALUES(1593540358438912034,'shiritori','answer','',1593540240998400001,1800000032.175,'[false]',NULL);
INSERT INTO "host_timer" VALUES(1593540358438912047,'shibboleth','veto_ends','',1593540240998400001,1800000073.0,'[]',1800000028.0);
INSERT INTO "host_timer" VALUES(1593540358438912047,'shibboleth','veto_warning','',1593540240998400001,1800000063.0,'[]',1800000028.0);
INSERT INTO "host_timer" VALUES(1593540358438912064,'shibboleth','close_idle_room','',1593540240998400001,1800007228.0,'[]',NULL);
INSERT INTO "host_timer" VALUES(1593540358438912064,'shibboleth','lapse','',1593540240998400001,1800000628.0,'[]',NULL);
INSERT INTO "host_timer" VALUES(1593540358438912081,'shibboleth','close_idle_room','',1593540240998400001,1800001828.0,'[]',NULL);
INSERT INTO "host_timer" VALUES(1593540358438912086,'relay','finish','',1593540240998400001,1800000628.0,'["Time!"]',1800000028.0);
INSERT INTO "host_timer" VALUES(1593540358438912086,'relay','remind','hourly',1593540240998400001,1800003628.0,'[]',NULL);
CREATE TABLE "host_topic" ("channel" INTEGER NOT NULL PRIMARY KEY, "server" INTEGER NOT NULL, "earlier" REAL NOT NULL, "later" REAL NOT NULL);
INSERT INTO "host_topic" VALUES(1593540291330048004,1593540240998400001,1800000012.0,1800000015.0);
INSERT INTO "host_topic" VALUES(1593540358438912086,1593540240998400001,0.0,1800000028.0);
CREATE TABLE "relay_migration" ("id" INTEGER NOT NULL PRIMARY KEY, "name" VARCHAR(255) NOT NULL, "applied" DATETIME NOT NULL);
INSERT INTO "relay_migration" VALUES(1,'0001_initial','2026-12-25 16:30:13.286678');
CREATE TABLE "relay_race" ("channel" INTEGER NOT NULL PRIMARY KEY, "server" INTEGER NOT NULL, "holder" INTEGER, "laps" INTEGER NOT NULL);
INSERT INTO "relay_race" VALUES(1593540358438912086,1593540240998400001,1593540240998400009,1);
CREATE TABLE "relay_runner" ("id" INTEGER NOT NULL PRIMARY KEY, "race_id" INTEGER NOT NULL, "member" INTEGER NOT NULL, "cry" TEXT NOT NULL, FOREIGN KEY ("race_id") REFERENCES "relay_race" ("channel") ON DELETE CASCADE);
CREATE TABLE "shibboleth_hand" ("round_id" INTEGER NOT NULL, "position" INTEGER NOT NULL, "member" INTEGER, "word" TEXT NOT NULL, "named" INTEGER NOT NULL, "votes_to_abandon" INTEGER NOT NULL, PRIMARY KEY ("round_id", "position"), FOREIGN KEY ("round_id") REFERENCES "shibboleth_round" ("channel") ON DELETE CASCADE);
INSERT INTO "shibboleth_hand" VALUES(1593540358438912047,0,1593540240998400009,'q',1,0);
INSERT INTO "shibboleth_hand" VALUES(1593540358438912047,1,1593540240998400010,'g x',1,0);
INSERT INTO "shibboleth_hand" VALUES(1593540358438912047,2,1593540240998400011,'g x',0,0);
INSERT INTO "shibboleth_hand" VALUES(1593540358438912064,0,1593540240998400012,'a x',0,0);
INSERT INTO "shibboleth_hand" VALUES(1593540358438912064,1,1593540240998400013,'a x',0,0);
INSERT INTO "shibboleth_hand" VALUES(1593540358438912064,2,1593540240998400014,'d x',0,0);
CREATE TABLE "shibboleth_migration" ("id" INTEGER NOT NULL PRIMARY KEY, "name" VARCHAR(255) NOT NULL, "applied" DATETIME NOT NULL);
INSERT INTO "shibboleth_migration" VALUES(1,'0001_initial','2026-12-25 16:30:13.180467');
CREATE TABLE "shibboleth_player" ("server" INTEGER NOT NULL, "member" INTEGER NOT NULL, "wins" INTEGER NOT NULL, "losses" INTEGER NOT NULL, "guesses" INTEGER NOT NULL, "right_guesses" INTEGER NOT NULL, PRIMARY KEY ("server", "member"));
CREATE TABLE "shibboleth_room" ("channel" INTEGER NOT NULL PRIMARY KEY, "server" INTEGER NOT NULL, "rounds_started" INTEGER NOT NULL, "list_pinned" INTEGER NOT NULL, "told_of_role_trouble" INTEGER NOT NULL, "numwords" INTEGER, "maxguess" INTEGER, "vetodur" INTEGER, "skew" REAL, "playing_role" INTEGER);
INSERT INTO "shibboleth_room" VALUES(1593540358438912047,1593540240998400001,1,1,0,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "shibboleth_room" VALUES(1593540358438912064,1593540240998400001,1,1,0,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "shibboleth_room" VALUES(1593540358438912081,1593540240998400001,0,0,0,NULL,NULL,NULL,NULL,NULL);
CREATE TABLE "shibboleth_round" ("channel" INTEGER NOT NULL PRIMARY KEY, "server" INTEGER NOT NULL, "number" INTEGER NOT NULL, "word_lines" TEXT NOT NULL, "first_secret" TEXT NOT NULL, "second_secret" TEXT NOT NULL, "maxguess" INTEGER NOT NULL, "vetodur" INTEGER NOT NULL, "skew" REAL NOT NULL, "paused" INTEGER NOT NULL, "guesser_position" INTEGER, "veto_left" REAL NOT NULL, "notice_keys" TEXT NOT NULL);
INSERT INTO "shibboleth_round" VALUES(1593540358438912047,1593540240998400001,1,'a x
b x
d x
e x
f x
g x
h x
j x
k x
l x
m x
o x
p x
q','g x','q',3,45,0.0,0,0,0.0,' veto');
INSERT INTO "shibboleth_round" VALUES(1593540358438912064,1593540240998400001,1,'a x
c x
d x
e x
f x
g x
i x
j x
k x
m x
n x
o x
p x
q','a x','d x',3,45,0.0,1,NULL,0.0,' pause');
CREATE TABLE "shibboleth_seat" ("id" INTEGER NOT NULL PRIMARY KEY, "server" INTEGER NOT NULL, "member" INTEGER NOT NULL, "channel" INTEGER NOT NULL, "leaving" INTEGER NOT NULL, "role" INTEGER);
INSERT INTO "shibboleth_seat" VALUES(1,1593540240998400001,1593540240998400009,1593540358438912047,0,NULL);
INSERT INTO "shibboleth_seat" VALUES(2,1593540240998400001,1593540240998400010,1593540358438912047,0,NULL);
INSERT INTO "shibboleth_seat" VALUES(3,1593540240998400001,1593540240998400011,1593540358438912047,0,NULL);
INSERT INTO "shibboleth_seat" VALUES(4,1593540240998400001,1593540240998400012,1593540358438912064,0,NULL);
INSERT INTO "shibboleth_seat" VALUES(5,1593540240998400001,1593540240998400013,1593540358438912064,0,NULL);
INSERT INTO "shibboleth_seat" VALUES(6,1593540240998400001,1593540240998400014,1593540358438912064,0,NULL);
INSERT INTO "shibboleth_seat" VALUES(7,1593540240998400001,1593540240998400015,1593540358438912081,0,NULL);
INSERT INTO "shibboleth_seat" VALUES(8,1593540240998400001,1593540240998400016,1593540358438912081,0,NULL);
CREATE TABLE "shibboleth_word_list" ("server" INTEGER NOT NULL PRIMARY KEY, "size" INTEGER NOT NULL, "word_lines" TEXT NOT NULL);
INSERT INTO "shibboleth_word_list" VALUES(1593540240998400001,17,'a x
b x
c x
d x
e x
f x
g x
h x
i x
j x
k x
l x
m x
n x
o x
p x
q');
CREATE TABLE "shiritori_appeal" ("server" INTEGER NOT NULL, "word" TEXT NOT NULL, "member" INTEGER NOT NULL, "at" REAL NOT NULL, PRIMARY KEY ("server", "word"));
INSERT INTO "shiritori_appeal" VALUES(1593540240998400001,'eqqq',1593540240998400010,1800000028.0);
CREATE TABLE "shiritori_guard_event" ("id" INTEGER NOT NULL PRIMARY KEY, "server" INTEGER NOT NULL, "kind" TEXT NOT NULL, "expires_at" REAL NOT NULL);
INSERT INTO "shiritori_guard_event" VALUES(1,1593540240998400001,'start',1800000928.0);
CREATE TABLE "shiritori_house_word" ("server" INTEGER NOT NULL, "word" TEXT NOT NULL, "allowed" INTEGER NOT NULL, PRIMARY KEY ("server", "word"));
INSERT INTO "shiritori_house_word" VALUES(1593540240998400001,'azzze',1);
INSERT INTO "shiritori_house_word" VALUES(1593540240998400001,'bzzze',1);
INSERT INTO "shiritori_house_word" VALUES(1593540240998400001,'czzze',1);
INSERT INTO "shiritori_house_word" VALUES(1593540240998400001,'dzzze',1);
INSERT INTO "shiritori_house_word" VALUES(1593540240998400001,'ezzze',1);
INSERT INTO "shiritori_house_word" VALUES(1593540240998400001,'fzzze',1);
INSERT INTO "shiritori_house_word" VALUES(1593540240998400001,'gzzze',1);
INSERT INTO "shiritori_house_word" VALUES(1593540240998400001,'hzzze',1);
INSERT INTO "shiritori_house_word" VALUES(1593540240998400001,'kzzze',1);
INSERT INTO "shiritori_house_word" VALUES(1593540240998400001,'lzzze',1);
INSERT INTO "shiritori_house_word" VALUES(1593540240998400001,'mzzze',1);
INSERT INTO "shiritori_house_word" VALUES(1593540240998400001,'nzzze',1);
INSERT INTO "shiritori_house_word" VALUES(1593540240998400001,'ozzze',1);
INSERT INTO "shiritori_house_word" VALUES(1593540240998400001,'pzzze',1);
INSERT INTO "shiritori_house_word" VALUES(1593540240998400001,'rzzze',1);
INSERT INTO "shiritori_house_word" VALUES(1593540240998400001,'szzze',1);
INSERT INTO "shiritori_house_word" VALUES(1593540240998400001,'tzzze',1);
INSERT INTO "shiritori_house_word" VALUES(1593540240998400001,'wzzze',1);
INSERT INTO "shiritori_house_word" VALUES(1593540240998400001,'yzzze',1);
CREATE TABLE "shiritori_match" ("id" INTEGER NOT NULL PRIMARY KEY, "server" INTEGER NOT NULL, "channel" INTEGER NOT NULL, "started_at" REAL NOT NULL, "ended_at" REAL, "turns" INTEGER NOT NULL, "letters" INTEGER NOT NULL, "longest_word" TEXT NOT NULL, "common_used" TEXT NOT NULL, "last_word" TEXT NOT NULL, "last_player" INTEGER, "last_ai" TEXT, "last_message" INTEGER, "changed_at" REAL, "prior_letter" TEXT NOT NULL, "prior_player" INTEGER, "ai" TEXT, "ai_has_played" INTEGER NOT NULL);
INSERT INTO "shiritori_match" VALUES(1,1593540240998400001,1593540358438912034,1800000028.0,NULL,1,5,'kzzze','{"m": 1}','kzzze',1593540240998400009,NULL,1593540358438912039,1800000028.0,'k',NULL,'scholar',0);
CREATE TABLE "shiritori_migration" ("id" INTEGER NOT NULL PRIMARY KEY, "name" VARCHAR(255) NOT NULL, "applied" DATETIME NOT NULL);
INSERT INTO "shiritori_migration" VALUES(1,'0001_initial','2026-12-25 16:30:13.198542');
CREATE TABLE "shiritori_player" ("server" INTEGER NOT NULL, "member" INTEGER NOT NULL, "words" INTEGER NOT NULL, "words_with_ai" INTEGER NOT NULL, "longest_word" TEXT NOT NULL, "repeats" INTEGER NOT NULL, "told" INTEGER NOT NULL, "told_since" REAL NOT NULL, PRIMARY KEY ("server", "member"));
INSERT INTO "shiritori_player" VALUES(1593540240998400001,1593540240998400009,1,0,'kzzze',0,0,0.0);
INSERT INTO "shiritori_player" VALUES(1593540240998400001,1593540240998400010,0,0,'',0,1,1800000028.0);
CREATE TABLE "shiritori_record" ("server" INTEGER NOT NULL, "with_ai" INTEGER NOT NULL, "turns" INTEGER NOT NULL, PRIMARY KEY ("server", "with_ai"));
CREATE TABLE "shiritori_tally" ("match_id" INTEGER NOT NULL, "member" INTEGER NOT NULL, "ai" TEXT NOT NULL, "words" INTEGER NOT NULL, PRIMARY KEY ("match_id", "member", "ai"), FOREIGN KEY ("match_id") REFERENCES "shiritori_match" ("id") ON DELETE CASCADE);
INSERT INTO "shiritori_tally" VALUES(1,1593540240998400009,'',1);
CREATE TABLE "shiritori_used_word" ("match_id" INTEGER NOT NULL, "word" TEXT NOT NULL, "turn" INTEGER NOT NULL, PRIMARY KEY ("match_id", "word"), FOREIGN KEY ("match_id") REFERENCES "shiritori_match" ("id") ON DELETE CASCADE);
INSERT INTO "shiritori_used_word" VALUES(1,'milk',0);
INSERT INTO "shiritori_used_word" VALUES(1,'kzzze',1);
CREATE TABLE "snake_chain" ("id" INTEGER NOT NULL PRIMARY KEY, "server" INTEGER NOT NULL, "channel" INTEGER NOT NULL, "is_current" INTEGER NOT NULL, "length" INTEGER NOT NULL, "last_word" TEXT, "last_player" INTEGER, "last_message" INTEGER, "changed_at" REAL, "prior_letter" TEXT, "prior_player" INTEGER, "earlier_record" INTEGER NOT NULL, "record_announced" INTEGER NOT NULL, "broken_at" REAL, "broken_by" INTEGER);
INSERT INTO "snake_chain" VALUES(1,1593540240998400001,1593540291330048004,0,2,'eagle',1593540240998400010,1593540316495872000,1800000018.0,'e',1593540240998400009,0,0,1800000021.0,1593540240998400009);
INSERT INTO "snake_chain" VALUES(2,1593540240998400001,1593540291330048004,1,1,'mango',1593540240998400010,1593540341661696000,1800000024.0,NULL,NULL,2,0,NULL,NULL);
CREATE TABLE "snake_migration" ("id" INTEGER NOT NULL PRIMARY KEY, "name" VARCHAR(255) NOT NULL, "applied" DATETIME NOT NULL);
INSERT INTO "snake_migration" VALUES(1,'0001_initial','2026-12-25 16:30:13.207987');
CREATE TABLE "snake_player" ("server" INTEGER NOT NULL, "member" INTEGER NOT NULL, "words" INTEGER NOT NULL, "mistakes" INTEGER NOT NULL, "longest_word" TEXT NOT NULL, PRIMARY KEY ("server", "member"));
INSERT INTO "snake_player" VALUES(1593540240998400001,1593540240998400009,1,1,'apple');
INSERT INTO "snake_player" VALUES(1593540240998400001,1593540240998400010,2,0,'eagle');
CREATE TABLE "snake_used_word" ("chain_id" INTEGER NOT NULL, "word" TEXT NOT NULL, PRIMARY KEY ("chain_id", "word"), FOREIGN KEY ("chain_id") REFERENCES "snake_chain" ("id") ON DELETE CASCADE);
INSERT INTO "snake_used_word" VALUES(1,'apple');
INSERT INTO "snake_used_word" VALUES(1,'eagle');
INSERT INTO "snake_used_word" VALUES(2,'mango');
CREATE TABLE "wordbattle_ban" ("server" INTEGER NOT NULL, "fingerprint" TEXT NOT NULL, PRIMARY KEY ("server", "fingerprint"));
INSERT INTO "wordbattle_ban" VALUES(1593540240998400001,'bce1a7077a2cee6c2ea5df21f7b36b0994541f5e8690797ff568058b98d9dc35');
CREATE TABLE "wordbattle_battle" ("channel" INTEGER NOT NULL PRIMARY KEY, "server" INTEGER NOT NULL, "token" INTEGER NOT NULL, "mode" TEXT NOT NULL, "length" INTEGER NOT NULL, "begun" INTEGER NOT NULL, "played" INTEGER NOT NULL, "solved" INTEGER NOT NULL, "unsolved_run" INTEGER NOT NULL, "replaying" INTEGER NOT NULL);
INSERT INTO "wordbattle_battle" VALUES(1593540341661696006,1593540240998400001,679027242,'lms',3,1,0,0,0,0);
INSERT INTO "wordbattle_battle" VALUES(1593540341661696017,1593540240998400001,1311869788,'turns',3,1,1,1,0,0);
INSERT INTO "wordbattle_battle" VALUES(1593540358438912005,1593540240998400001,1969283239,'rounds',3,0,0,0,0,0);
CREATE TABLE "wordbattle_bought_clue" ("round_id" INTEGER NOT NULL, "member" INTEGER NOT NULL, "number" INTEGER NOT NULL, PRIMARY KEY ("round_id", "member", "number"), FOREIGN KEY ("round_id") REFERENCES "wordbattle_round" ("channel") ON DELETE CASCADE);
CREATE TABLE "wordbattle_character" ("server" INTEGER NOT NULL, "member" INTEGER NOT NULL, "class_name" TEXT NOT NULL, "weapon" TEXT, "armour" TEXT, "gold" INTEGER NOT NULL, "points" INTEGER NOT NULL, "practice_points" INTEGER NOT NULL, "battles" INTEGER NOT NULL, "victories" INTEGER NOT NULL, "rounds" INTEGER NOT NULL, "solves" INTEGER NOT NULL, "edges" INTEGER NOT NULL, PRIMARY KEY ("server", "member"));
INSERT INTO "wordbattle_character" VALUES(1593540240998400001,1593540240998400009,'Knight',NULL,NULL,125,320,0,3,3,4,4,4);
INSERT INTO "wordbattle_character" VALUES(1593540240998400001,1593540240998400010,'Knight',NULL,NULL,15,0,0,3,0,4,0,-4);
CREATE TABLE "wordbattle_cheer" ("battle_id" INTEGER NOT NULL, "member" INTEGER NOT NULL, "idol" INTEGER NOT NULL, PRIMARY KEY ("battle_id", "member"), FOREIGN KEY ("battle_id") REFERENCES "wordbattle_battle" ("channel") ON DELETE CASCADE);
INSERT INTO "wordbattle_cheer" VALUES(1593540341661696006,1593540240998400011,1593540240998400009);
INSERT INTO "wordbattle_cheer" VALUES(1593540358438912005,1593540240998400011,1593540240998400010);
CREATE TABLE "wordbattle_deck" ("server" INTEGER NOT NULL, "length" INTEGER NOT NULL, "tier" INTEGER NOT NULL, "seed" INTEGER NOT NULL, "size" INTEGER NOT NULL, "dealt" INTEGER NOT NULL, PRIMARY KEY ("server", "length", "tier"));
INSERT INTO "wordbattle_deck" VALUES(1593540240998400001,4,1,827307999,560,1);
INSERT INTO "wordbattle_deck" VALUES(1593540240998400001,4,2,1627694678,599,1);
INSERT INTO "wordbattle_deck" VALUES(1593540240998400001,5,1,1911784257,561,0);
INSERT INTO "wordbattle_deck" VALUES(1593540240998400001,5,2,903170602,871,1);
INSERT INTO "wordbattle_deck" VALUES(1593540240998400001,6,1,86939546,536,0);
INSERT INTO "wordbattle_deck" VALUES(1593540240998400001,6,2,556019485,1111,0);
INSERT INTO "wordbattle_deck" VALUES(1593540240998400001,7,1,2073320061,442,0);
INSERT INTO "wordbattle_deck" VALUES(1593540240998400001,7,2,1097954097,1073,0);
INSERT INTO "wordbattle_deck" VALUES(1593540240998400001,8,1,1043521778,320,1);
INSERT INTO "wordbattle_deck" VALUES(1593540240998400001,8,2,869589436,1028,1);
CREATE TABLE "wordbattle_discovery" ("server" INTEGER NOT NULL, "member" INTEGER NOT NULL, "quest" TEXT NOT NULL, "scene" TEXT NOT NULL, "times" INTEGER NOT NULL, PRIMARY KEY ("server", "member", "quest", "scene"));
CREATE TABLE "wordbattle_fandom" ("server" INTEGER NOT NULL, "idol" INTEGER NOT NULL, "member" INTEGER NOT NULL, "cheers" INTEGER NOT NULL, PRIMARY KEY ("server", "idol", "member"));
CREATE TABLE "wordbattle_fighter" ("id" INTEGER NOT NULL PRIMARY KEY, "battle_id" INTEGER NOT NULL, "member" INTEGER NOT NULL, "team" TEXT, "is_out" INTEGER NOT NULL, "has_left" INTEGER NOT NULL, "wants_abort" INTEGER NOT NULL, "level" INTEGER NOT NULL, "rank" INTEGER, "weapon" TEXT, "armour" TEXT, "hp" INTEGER NOT NULL, "pp" INTEGER NOT NULL, "solves" INTEGER NOT NULL, "points" INTEGER NOT NULL, "gold" INTEGER NOT NULL, "damage" INTEGER NOT NULL, "fastest_seconds" REAL, "fastest_word" TEXT, FOREIGN KEY ("battle_id") REFERENCES "wordbattle_battle" ("channel") ON DELETE CASCADE);
INSERT INTO "wordbattle_fighter" VALUES(1,1593540341661696006,1593540240998400009,NULL,0,0,0,2,1,NULL,NULL,10,1,0,0,0,0,NULL,NULL);
INSERT INTO "wordbattle_fighter" VALUES(2,1593540341661696006,1593540240998400010,NULL,0,0,0,1,NULL,NULL,NULL,5,1,0,0,0,0,NULL,NULL);
INSERT INTO "wordbattle_fighter" VALUES(3,1593540341661696017,1593540240998400009,NULL,0,0,0,2,1,NULL,NULL,34,0,1,100,25,0,0.0,'valuable');
INSERT INTO "wordbattle_fighter" VALUES(4,1593540341661696017,1593540240998400010,NULL,0,0,0,1,NULL,NULL,NULL,32,0,0,0,0,0,NULL,NULL);
INSERT INTO "wordbattle_fighter" VALUES(5,1593540358438912005,1593540240998400009,NULL,0,0,0,1,NULL,NULL,NULL,0,0,0,0,0,0,NULL,NULL);
INSERT INTO "wordbattle_fighter" VALUES(6,1593540358438912005,1593540240998400010,NULL,0,0,0,1,NULL,NULL,NULL,0,0,0,0,0,0,NULL,NULL);
CREATE TABLE "wordbattle_journey" ("id" INTEGER NOT NULL PRIMARY KEY, "server" INTEGER NOT NULL, "channel" INTEGER, "camped_at" REAL, "quest" TEXT NOT NULL, "source" TEXT NOT NULL, "token" INTEGER NOT NULL, "scene" TEXT, "memories" TEXT NOT NULL, "visits" TEXT NOT NULL, "words" TEXT NOT NULL, "trials_won" INTEGER NOT NULL, "in_trial" INTEGER NOT NULL, "solved" INTEGER NOT NULL, "missed" INTEGER NOT NULL, "spoiled" INTEGER NOT NULL, "letters" TEXT NOT NULL);
INSERT INTO "wordbattle_journey" VALUES(1,1593540240998400001,1593540358438912014,NULL,'soup','title = "Nan''s Soup"
blurb = "She left you the recipe. It has been through the wash. About five minutes."

[[scene]]
name = "card"
text = """
The card was in her apron, and the apron went in at sixty degrees. Most of it is still Nan. The ingredients have run.

> *SOUP.*
> *So you''ve finally asked. Wash your hands. Big pan, not that one. Now, from the larder:*
"""
button = "Squint at it"

[scene.trial]
count = 2
misses = 1
words = ["carrot", "leek", "turnip", "celery", "parsley", "potato", "pepper"]
win = "larder"
lose = "guesswork"

[[scene]]
name = "larder"
text = """
Of course: {word}. It is where it always was, behind the tin of buttons that says SHORTBREAD.

> *Chop it smaller than that.*

You chop it smaller than that.
"""
gold = 6
next = "window"

[[scene]]
name = "guesswork"
text = """
You can''t make it out, so in goes a thing from the bottom of the fridge. It may once have been a parsnip.

> *If you haven''t got it, use what there is. I fed six through 1974 on what there is.*
"""
remember = "parsnip"
next = "window"

[[scene]]
name = "window"
text = """
> *Two onions, in butter. Put them on at ten to four and DO NOT LEAVE THEM.*

It is ten to four, as it happens. The onions begin to mutter.

Outside, something large sighs and stops. There is a worn place in the lino, over by the window, about the size of two slippers.
"""

[[scene.choice]]
label = "Do as you''re told"
next = "stirring"

[[scene.choice]]
label = "Go and stand in the worn place"
next = "bus"

[[scene]]
name = "stirring"
text = """
You stay. The onions turn slowly gold, which you never once saw them do for her.

The last line has nearly gone. You hold it up to the light, stirring with the other hand.

> *Then all it needs is to*
"""
button = "Read it before they catch"

[scene.trial]
words = ["simmer", "mingle"]
seconds = 45
win = "better"
lose = "caught"

[[scene]]
name = "bus"
text = """
It is the school bus. From here, and only from here, you can see between the hedge and the garage to the exact spot where it lets people off.

A very small person climbs down backwards, dragging something. You find you need to know that they''ve got it, and that they get across the road.
"""
remember = "window"
button = "What is that they''re dragging?"

[scene.trial]
words = ["trumpet", "jacket", "violin", "scarf", "satchel", "volcano"]
seconds = 75
win = "across"
lose = "across"

[[scene]]
name = "across"
text = """
One {word}, one child, both safely over.

Behind you, there is a smell.
"""
button = "The onions!"
next = "hers"

[[scene]]
name = "caught"
text = """
You are still frowning at the card when the smoke alarm offers its view. You flap a tea towel, knock the pan, and the whole lot goes down the back of the cooker.

So does the card. When you fish it out it is the other way up.

> *If it has all gone wrong there is a tin behind the flour. There has always been a tin behind the flour. You had it every Thursday and said it was my best.*
"""
gold = 4
ending = "Thursday"
defeat = true

[[scene]]
name = "better"
text = """
You let it {word}. It comes out clear and sweet and golden.
[if parsnip] Even the parsnip has been forgiven.

It is far better than hers. Hers had a bitter, smoky something at the back, and black flecks that she said were herbs.

You followed every word. You have a second bowl, trying to think what she could have left out.
"""
gold = 10
ending = "Better Than Hers"

[[scene]]
name = "hers"
text = """
Black. You scrape them into the pan anyway, since there are no more onions, and an hour later you try a spoonful standing up.

Bitter. Smoky. Little dark flecks that she always said were herbs.
[if parsnip] Not even the parsnip can hide it.

It is exactly right. It is every day you ever came home from school, on the bus that got in just after ten to four.

> *Serves one, if they''re growing.*
"""
gold = 14
ending = "Just Like Hers"
',1517329086,'card','{}','{"card": 1}','[]',0,0,0,0,0,'');
INSERT INTO "wordbattle_journey" VALUES(2,1593540240998400001,NULL,1800000028.0,'soup','title = "Nan''s Soup"
blurb = "She left you the recipe. It has been through the wash. About five minutes."

[[scene]]
name = "card"
text = """
The card was in her apron, and the apron went in at sixty degrees. Most of it is still Nan. The ingredients have run.

> *SOUP.*
> *So you''ve finally asked. Wash your hands. Big pan, not that one. Now, from the larder:*
"""
button = "Squint at it"

[scene.trial]
count = 2
misses = 1
words = ["carrot", "leek", "turnip", "celery", "parsley", "potato", "pepper"]
win = "larder"
lose = "guesswork"

[[scene]]
name = "larder"
text = """
Of course: {word}. It is where it always was, behind the tin of buttons that says SHORTBREAD.

> *Chop it smaller than that.*

You chop it smaller than that.
"""
gold = 6
next = "window"

[[scene]]
name = "guesswork"
text = """
You can''t make it out, so in goes a thing from the bottom of the fridge. It may once have been a parsnip.

> *If you haven''t got it, use what there is. I fed six through 1974 on what there is.*
"""
remember = "parsnip"
next = "window"

[[scene]]
name = "window"
text = """
> *Two onions, in butter. Put them on at ten to four and DO NOT LEAVE THEM.*

It is ten to four, as it happens. The onions begin to mutter.

Outside, something large sighs and stops. There is a worn place in the lino, over by the window, about the size of two slippers.
"""

[[scene.choice]]
label = "Do as you''re told"
next = "stirring"

[[scene.choice]]
label = "Go and stand in the worn place"
next = "bus"

[[scene]]
name = "stirring"
text = """
You stay. The onions turn slowly gold, which you never once saw them do for her.

The last line has nearly gone. You hold it up to the light, stirring with the other hand.

> *Then all it needs is to*
"""
button = "Read it before they catch"

[scene.trial]
words = ["simmer", "mingle"]
seconds = 45
win = "better"
lose = "caught"

[[scene]]
name = "bus"
text = """
It is the school bus. From here, and only from here, you can see between the hedge and the garage to the exact spot where it lets people off.

A very small person climbs down backwards, dragging something. You find you need to know that they''ve got it, and that they get across the road.
"""
remember = "window"
button = "What is that they''re dragging?"

[scene.trial]
words = ["trumpet", "jacket", "violin", "scarf", "satchel", "volcano"]
seconds = 75
win = "across"
lose = "across"

[[scene]]
name = "across"
text = """
One {word}, one child, both safely over.

Behind you, there is a smell.
"""
button = "The onions!"
next = "hers"

[[scene]]
name = "caught"
text = """
You are still frowning at the card when the smoke alarm offers its view. You flap a tea towel, knock the pan, and the whole lot goes down the back of the cooker.

So does the card. When you fish it out it is the other way up.

> *If it has all gone wrong there is a tin behind the flour. There has always been a tin behind the flour. You had it every Thursday and said it was my best.*
"""
gold = 4
ending = "Thursday"
defeat = true

[[scene]]
name = "better"
text = """
You let it {word}. It comes out clear and sweet and golden.
[if parsnip] Even the parsnip has been forgiven.

It is far better than hers. Hers had a bitter, smoky something at the back, and black flecks that she said were herbs.

You followed every word. You have a second bowl, trying to think what she could have left out.
"""
gold = 10
ending = "Better Than Hers"

[[scene]]
name = "hers"
text = """
Black. You scrape them into the pan anyway, since there are no more onions, and an hour later you try a spoonful standing up.

Bitter. Smoky. Little dark flecks that she always said were herbs.
[if parsnip] Not even the parsnip can hide it.

It is exactly right. It is every day you ever came home from school, on the bus that got in just after ten to four.

> *Serves one, if they''re growing.*
"""
gold = 14
ending = "Just Like Hers"
',1980516221,'card','{}','{"card": 1}','[]',0,0,0,0,0,'');
INSERT INTO "wordbattle_journey" VALUES(3,1593540240998400001,1593540358438912030,NULL,'lift','title = "Going Up"
blurb = "Nobody has found the top floor of Pellow''s department store. How high can you get?"
record = "floor"

[[scene]]
name = "ground"
text = """
"Ground floor: perfumery, umbrellas, the way out. Step well in, please. Name''s Mr Abney.

"She''s an old lift and she''s lost her alphabet, so at each floor somebody has to tell her what they sell there. Get it wrong and a cable goes. We''ve three.

"The top? Couldn''t say. I''ve only been here since 1961."
"""
button = "Going up"
next = "up"

# Every floor comes back here, to be counted and sent on.
[[scene]]
name = "up"
remember = "floor"
next = "which"

[[scene]]
name = "which"
next = "departments"

[[scene.detour]]
if = "4 floor and not fourth"
next = "fourth"

[[scene.detour]]
if = "8 floor and not eighth"
next = "eighth"

[[scene.detour]]
if = "12 floor and not twelfth"
next = "twelfth"

[[scene.detour]]
if = "16 floor and not gloves"
next = "gloves"

[[scene.detour]]
if = "25 floor and not clouds"
next = "clouds"

[[scene]]
name = "departments"
next = ["food", "pets", "garden", "hardware", "spares", "feelings", "staff", "time", "materials", "places"]

[[scene]]
name = "food"
text = """
"Floor {floor}: Food Hall."
[if not 2 food] "Mind the cheese counter. It''s been known to follow people."
[if 2 food and not 3 food] "The upper one. Everything you were told you''d spoil your dinner with."
[if 3 food] "What other people ordered, when you wished you had."
"""
remember = "food"
button = "Open the doors"
trial = { category = "food", length = "4-5", seconds = 75, harder_every = 4, win = "up", lose = "snap" }

[[scene]]
name = "pets"
text = """
"Floor {floor}: Pets."
[if not 2 pets] "Anything that looks at you for more than three seconds, you''ve bought."
[if 2 pets and not 3 pets] "The ones that went to live on a farm. There''s the farm, look."
[if 3 pets] "Up here they choose. Stand nicely."
"""
remember = "pets"
button = "Open the doors"
trial = { category = "animal", length = "4-5", seconds = 75, harder_every = 4, win = "up", lose = "snap" }

[[scene]]
name = "garden"
text = """
"Floor {floor}: Garden."
[if not 2 garden] "This was Carpets, until somebody left a tap on."
[if 2 garden and not 3 garden] "Greener grass. It''s over on the other side."
[if 3 garden] "We lost a floorwalker in here. He comes up every spring."
"""
remember = "garden"
button = "Open the doors"
trial = { category = "plant", length = "4-5", seconds = 75, harder_every = 4, win = "up", lose = "snap" }

[[scene]]
name = "hardware"
text = """
"Floor {floor}: Household."
[if not 2 hardware] "Whatever you came in for, and you''ll remember on the bus."
[if 2 hardware and not 3 hardware] "The things that all those spare screws were for."
[if 3 hardware] "Everything you ever put somewhere safe. This is the somewhere."
"""
remember = "hardware"
button = "Open the doors"
trial = { category = "made thing", length = "4-5", seconds = 75, harder_every = 4, win = "up", lose = "snap" }

[[scene]]
name = "spares"
text = """
"Floor {floor}: Bodily Spares."
[if not 2 spares] "I had these knees here. They were a bishop''s, so there''s some wear."
[if 2 spares and not 3 spares] "Cold shoulders, stiff upper lips. Hands lent by the hour."
[if 3 spares] "Lost nerve is at the back, if you can face asking."
"""
remember = "spares"
button = "Open the doors"
trial = { category = "body", length = "4-5", seconds = 75, harder_every = 4, win = "up", lose = "snap" }

[[scene]]
name = "feelings"
text = """
"Floor {floor}: Feelings."
[if not 2 feelings] "Sold loose or mixed. Most people go for the mixed."
[if 2 feelings and not 3 feelings] "Bottled, for gentlemen."
[if 3 feelings] "Returns desk. You''d be surprised how few are returned."
"""
remember = "feelings"
button = "Open the doors"
trial = { category = "feeling", length = "4-5", seconds = 75, harder_every = 4, win = "up", lose = "snap" }

[[scene]]
name = "staff"
text = """
"Floor {floor}: People."
[if not 2 staff] "For when you need somebody who knows a somebody."
[if 2 staff and not 3 staff] "What you were going to be when you grew up. They''ve kept it by for you."
[if 3 staff] "The ones from the backs of your holiday photographs."
"""
remember = "staff"
button = "Open the doors"
trial = { category = "person", length = "4-5", seconds = 75, harder_every = 4, win = "up", lose = "snap" }

[[scene]]
name = "time"
text = """
"Floor {floor}: Time."
[if not 2 time] "Spare, borrowed and high. We''re out of the nick."
[if 2 time and not 3 time] "Remnants. There''s a nice bit of a Sunday there, hardly used."
[if 3 time] "This is where it all went. People do ask."
"""
remember = "time"
button = "Open the doors"
trial = { category = "time", length = "4-5", seconds = 75, harder_every = 4, win = "up", lose = "snap" }

[[scene]]
name = "materials"
text = """
"Floor {floor}: Raw Materials."
[if not 2 materials] "For the customer who''d rather make the other floors himself."
[if 2 materials and not 3 materials] "Sterner stuff, by the yard."
[if 3 materials] "What was left over from the moon."
"""
remember = "materials"
button = "Open the doors"
trial = { category = "substance", length = "4-5", seconds = 75, harder_every = 4, win = "up", lose = "snap" }

[[scene]]
name = "places"
text = """
"Floor {floor}: Places."
[if not 2 places] "We deliver, but you have to be out."
[if 2 places and not 3 places] "Middles of nowhere. The edges are extra."
[if 3 places] "Where you grew up. Yes, it''s smaller. They all say that."
"""
remember = "places"
button = "Open the doors"
trial = { category = "place", length = "4-5", seconds = 75, harder_every = 4, win = "up", lose = "snap" }

[[scene]]
name = "snap"
remember = "snaps"
next = "dangling"

[[scene]]
name = "dangling"
text = """
Overhead, something goes *spang*.

[if not 2 snaps] "That''ll be a cable. It was *{word}* she wanted. Never mind, two''s plenty. I''ll try the doors on the other side."
[if 2 snaps] "And that was *{word}*. One cable left. If you''ve anything heavy on your mind, I''d put it down."
"""

[[scene.detour]]
if = "3 snaps"
next = "falling"

[[scene.choice]]
label = "Try the other doors"
next = "departments"

[[scene.choice]]
label = "Get out here and take the stairs"
next = "stairs"

[[scene]]
name = "fourth"
text = """
"Floor 4: Cash Office. That''s your dividend.

"The building''s three storeys from outside, so from here on I''d not look out of the windows."

He has a lady''s glove tucked in his belt. Grey, left hand. He sees you see it, and attends to his lever.
"""
remember = "fourth"
gold = 8

[[scene.choice]]
label = "Ask about the glove"
next = "asked"

[[scene.choice]]
label = "Watch the little arrow"
next = "up"

[[scene]]
name = "asked"
text = """
"Dropped in my lift. A Miss Okafor. We''d been talking since the ground floor, and she got out to see about a pair to match. She said, ''Hold the doors, I shan''t be a minute.''

"And somebody rang from below. And I was new, and keen."

He moves the lever. "They shift the departments about, you know."
"""
remember = "asked"
next = "up"

[[scene]]
name = "eighth"
text = """
"Floor 8: Restaurant. We stop four minutes."

A trolley is waiting, with a pot of tea and, under a silver cover, some cable. The waitress says it''s one or the other.

[if asked] Mr Abney is not looking at the tea. He is not looking at it very hard.
"""
remember = "eighth"
gold = 12

[[scene.choice]]
label = "Take the cable, and mend what has snapped"
next = "up"
forget = "snaps"

[[scene.choice]]
label = "Get Mr Abney the tea"
next = "tea"

[[scene]]
name = "tea"
text = """
He holds the cup as though it might go off.

"Nobody''s ever," he says, and drinks it. Then he takes a hatpin from his lapel and shows you a small hole beside the lever.

"That''s the brake. It''s not for customers. So I haven''t shown you."
"""
remember = "brake"
next = "up"

[[scene]]
name = "twelfth"
text = """
"Floor 12: Complaints."

It is one old man in an enormous room. He says nobody has ever got this far still angry, and gives you your money back. You hadn''t spent any.

"I''ve not been much above here," says Mr Abney. He has done up his top button.
"""
remember = "twelfth"
gold = 18
next = "up"

[[scene]]
name = "gloves"
text = """
"Floor 16," says Mr Abney, and then nothing.

It is Gloves. At the far counter a young woman in a 1961 coat is holding one bare hand up to the light. Time runs slow this high. She has been about a minute.

The bell rings. Somebody wants the lift, on the ground floor.
"""
remember = "gloves"
gold = 25

[[scene.choice]]
label = "Hold the doors, and go no higher"
next = "held"

[[scene.choice]]
label = "Take the lever, and tell him to go"
if = "asked"
next = "lever"

[[scene.choice]]
label = "Going up"
next = "passed"

[[scene]]
name = "lever"
text = """
He gives you the cap. It''s warm.

He sets off across the carpet, eighty-odd, with the glove held out in front of him. By the scarves he is sixty. By the time she turns round he is new, and keen, and has no idea what to say.

You close the doors. You find you can still hear him, calling the floors. It comes with the cap.
"""
remember = "cap"
next = "up"

[[scene]]
name = "passed"
text = """
"Quite right," says Mr Abney. "Customer''s waiting."

He takes the next floor very slowly, for a lift.
"""
next = "up"

[[scene]]
name = "clouds"
text = """
"Floor 25: Roof Garden."

There is sky, and a rail, and a telescope that takes sixpences. It is unmistakably the top. The lift shaft goes on up out of it like a beanpole.

"That''ll be the extension."
"""
remember = "clouds"
gold = 40

[[scene.choice]]
label = "Going up"
next = "up"

[[scene.choice]]
label = "This will do"
next = "stairs"

[[scene]]
name = "falling"
text = """
The last cable goes with a sound like a harp being sat on.

"Going down," says the voice by the lever, and calls every floor on the way, very fast.

You land in Mattresses. It is why they''re kept in the basement.
[if cap] You straighten the cap. Somebody is ringing from the ground floor. You let them wait.
[if not cap] "Floor {floor}," says Mr Abney, from under a divan. "I''ve known worse. Same time tomorrow?"
"""
ending = "Mattresses"
defeat = true

[[scene.detour]]
if = "brake"
next = "hatpin"

[[scene]]
name = "hatpin"
text = """
The last cable goes. You put the hatpin in the hole you were never shown.

The lift screams, and stops, and hangs there ticking. Somebody ties a knot in what''s left.

That won''t work twice. The hatpin is now a sort of spring.
"""
forget = "brake"
next = "departments"

[[scene]]
name = "stairs"
text = """
You step out at floor {floor}, on your own feet, which few can say.

There is a door marked STAIRS. It is one flight down to the street.

"People will take the lift," says the doorman.
"""
gold = 5
ending = "The Stairs"

[[scene]]
name = "held"
text = """
You put your foot in the doors. The bell rings and rings.

She comes back across the carpet, not hurrying, and looks at the old man in the cap for some time.

"They hadn''t any to match," she says.

He takes the glove out of his belt.

"Oh," says Miss Okafor. "You held them."
"Yes, miss," says Mr Abney. Nobody corrects him.
"""
gold = 25
ending = "Shan''t Be a Minute"
',1160250208,NULL,'{}','{}','[]',0,0,0,0,0,'');
CREATE TABLE "wordbattle_ledger" ("id" INTEGER NOT NULL PRIMARY KEY, "server" INTEGER NOT NULL, "member" INTEGER NOT NULL, "at" REAL NOT NULL, "amount" INTEGER NOT NULL, "reason" TEXT NOT NULL);
INSERT INTO "wordbattle_ledger" VALUES(1,1593540240998400001,1593540240998400009,1800000004.0,25,'Round won');
INSERT INTO "wordbattle_ledger" VALUES(2,1593540240998400001,1593540240998400009,1800000004.0,5,'Battle fought');
INSERT INTO "wordbattle_ledger" VALUES(3,1593540240998400001,1593540240998400010,1800000004.0,5,'Battle fought');
INSERT INTO "wordbattle_ledger" VALUES(4,1593540240998400001,1593540240998400009,1800000004.0,10,'Battle won');
INSERT INTO "wordbattle_ledger" VALUES(5,1593540240998400001,1593540240998400009,1800000008.0,15,'Round won');
INSERT INTO "wordbattle_ledger" VALUES(6,1593540240998400001,1593540240998400009,1800000008.0,5,'Battle fought');
INSERT INTO "wordbattle_ledger" VALUES(7,1593540240998400001,1593540240998400010,1800000008.0,5,'Battle fought');
INSERT INTO "wordbattle_ledger" VALUES(8,1593540240998400001,1593540240998400009,1800000008.0,10,'Battle won');
INSERT INTO "wordbattle_ledger" VALUES(9,1593540240998400001,1593540240998400009,1800000012.0,15,'Round won');
INSERT INTO "wordbattle_ledger" VALUES(10,1593540240998400001,1593540240998400009,1800000012.0,5,'Battle fought');
INSERT INTO "wordbattle_ledger" VALUES(11,1593540240998400001,1593540240998400010,1800000012.0,5,'Battle fought');
INSERT INTO "wordbattle_ledger" VALUES(12,1593540240998400001,1593540240998400009,1800000012.0,10,'Battle won');
INSERT INTO "wordbattle_ledger" VALUES(13,1593540240998400001,1593540240998400009,1800000024.0,-5,'Ante');
INSERT INTO "wordbattle_ledger" VALUES(14,1593540240998400001,1593540240998400009,1800000024.0,5,'Refund of ante');
INSERT INTO "wordbattle_ledger" VALUES(15,1593540240998400001,1593540240998400009,1800000028.0,25,'Round won');
CREATE TABLE "wordbattle_lineup" ("id" INTEGER NOT NULL PRIMARY KEY, "server" INTEGER NOT NULL, "parent_id" INTEGER, "member" INTEGER NOT NULL, FOREIGN KEY ("parent_id") REFERENCES "wordbattle_lineup" ("id") ON DELETE CASCADE);
INSERT INTO "wordbattle_lineup" VALUES(1,1593540240998400001,NULL,1593540240998400009);
INSERT INTO "wordbattle_lineup" VALUES(2,1593540240998400001,1,1593540240998400010);
CREATE TABLE "wordbattle_lineup_wins" ("lineup_id" INTEGER NOT NULL, "member" INTEGER NOT NULL, "wins" INTEGER NOT NULL, PRIMARY KEY ("lineup_id", "member"), FOREIGN KEY ("lineup_id") REFERENCES "wordbattle_lineup" ("id") ON DELETE CASCADE);
INSERT INTO "wordbattle_lineup_wins" VALUES(2,1593540240998400009,4);
CREATE TABLE "wordbattle_migration" ("id" INTEGER NOT NULL PRIMARY KEY, "name" VARCHAR(255) NOT NULL, "applied" DATETIME NOT NULL);
INSERT INTO "wordbattle_migration" VALUES(1,'0001_initial','2026-12-25 16:30:13.255730');
INSERT INTO "wordbattle_migration" VALUES(2,'0002_quests','2026-12-25 16:30:13.258476');
INSERT INTO "wordbattle_migration" VALUES(3,'0003_extras','2026-12-25 16:30:13.271109');
CREATE TABLE "wordbattle_quest_record" ("server" INTEGER NOT NULL, "member" INTEGER NOT NULL, "quest" TEXT NOT NULL, "best" INTEGER NOT NULL, PRIMARY KEY ("server", "member", "quest"));
CREATE TABLE "wordbattle_retired_word" ("server" INTEGER NOT NULL, "word" TEXT NOT NULL, PRIMARY KEY ("server", "word"));
CREATE TABLE "wordbattle_rivalry" ("server" INTEGER NOT NULL, "member" INTEGER NOT NULL, "rival" INTEGER NOT NULL, "rounds_won" INTEGER NOT NULL, "rounds_lost" INTEGER NOT NULL, "battles_won" INTEGER NOT NULL, "battles_lost" INTEGER NOT NULL, "knockouts_won" INTEGER NOT NULL, "knockouts_lost" INTEGER NOT NULL, PRIMARY KEY ("server", "member", "rival"));
INSERT INTO "wordbattle_rivalry" VALUES(1593540240998400001,1593540240998400009,1593540240998400010,4,0,3,0,0,0);
INSERT INTO "wordbattle_rivalry" VALUES(1593540240998400001,1593540240998400010,1593540240998400009,0,4,0,3,0,0);
CREATE TABLE "wordbattle_round" ("channel" INTEGER NOT NULL PRIMARY KEY, "server" INTEGER NOT NULL, "token" INTEGER NOT NULL, "activity" TEXT NOT NULL, "heading" TEXT NOT NULL, "word" TEXT NOT NULL, "letters" TEXT NOT NULL, "scale" REAL NOT NULL, "seconds" INTEGER NOT NULL, "shown" INTEGER NOT NULL, "messages_below" INTEGER NOT NULL);
INSERT INTO "wordbattle_round" VALUES(1593540341661696006,1593540240998400001,1545554038,'watched battle','Round 1','naive','EINVA',0.8,100,0,0);
INSERT INTO "wordbattle_round" VALUES(1593540358438912011,1593540240998400001,647352053,'practice','Practice','piano','PANIO',0.8,100,0,0);
CREATE TABLE "wordbattle_sanction" ("id" INTEGER NOT NULL PRIMARY KEY, "server" INTEGER NOT NULL, "member" INTEGER NOT NULL, "manager" INTEGER, "at" REAL NOT NULL, "action" TEXT NOT NULL, "reason" TEXT NOT NULL);
INSERT INTO "wordbattle_sanction" VALUES(1,1593540240998400001,1593540240998400017,1593540240998400002,1800000024.0,'banned','');
CREATE TABLE "wordbattle_seen_word" ("server" INTEGER NOT NULL, "word" TEXT NOT NULL, "number" INTEGER NOT NULL, "length" INTEGER NOT NULL, "tier" INTEGER NOT NULL, "seen_at" REAL NOT NULL, "practised_at" REAL NOT NULL, PRIMARY KEY ("server", "word"));
INSERT INTO "wordbattle_seen_word" VALUES(1593540240998400001,'apple',0,5,1,0.0,0.0);
INSERT INTO "wordbattle_seen_word" VALUES(1593540240998400001,'badge',1,5,1,0.0,0.0);
INSERT INTO "wordbattle_seen_word" VALUES(1593540240998400001,'beach',2,5,1,0.0,0.0);
INSERT INTO "wordbattle_seen_word" VALUES(1593540240998400001,'bridge',3,6,1,0.0,0.0);
INSERT INTO "wordbattle_seen_word" VALUES(1593540240998400001,'brush',4,5,1,0.0,0.0);
INSERT INTO "wordbattle_seen_word" VALUES(1593540240998400001,'cabin',5,5,2,0.0,0.0);
INSERT INTO "wordbattle_seen_word" VALUES(1593540240998400001,'camera',6,6,1,0.0,0.0);
INSERT INTO "wordbattle_seen_word" VALUES(1593540240998400001,'candle',7,6,2,0.0,0.0);
INSERT INTO "wordbattle_seen_word" VALUES(1593540240998400001,'carpet',8,6,1,0.0,0.0);
INSERT INTO "wordbattle_seen_word" VALUES(1593540240998400001,'castle',9,6,1,0.0,0.0);
INSERT INTO "wordbattle_seen_word" VALUES(1593540240998400001,'cheese',10,6,1,0.0,0.0);
INSERT INTO "wordbattle_seen_word" VALUES(1593540240998400001,'circus',11,6,2,0.0,0.0);
INSERT INTO "wordbattle_seen_word" VALUES(1593540240998400001,'cloud',12,5,1,0.0,0.0);
INSERT INTO "wordbattle_seen_word" VALUES(1593540240998400001,'coffee',13,6,1,0.0,0.0);
INSERT INTO "wordbattle_seen_word" VALUES(1593540240998400001,'dragon',14,6,1,0.0,0.0);
INSERT INTO "wordbattle_seen_word" VALUES(1593540240998400001,'engine',15,6,1,0.0,0.0);
INSERT INTO "wordbattle_seen_word" VALUES(1593540240998400001,'falcon',16,6,2,0.0,0.0);
INSERT INTO "wordbattle_seen_word" VALUES(1593540240998400001,'flower',17,6,1,0.0,0.0);
INSERT INTO "wordbattle_seen_word" VALUES(1593540240998400001,'forest',18,6,1,0.0,0.0);
INSERT INTO "wordbattle_seen_word" VALUES(1593540240998400001,'frog',19,4,2,0.0,0.0);
INSERT INTO "wordbattle_seen_word" VALUES(1593540240998400001,'garlic',20,6,2,0.0,0.0);
INSERT INTO "wordbattle_seen_word" VALUES(1593540240998400001,'ghost',21,5,1,0.0,0.0);
INSERT INTO "wordbattle_seen_word" VALUES(1593540240998400001,'guitar',22,6,1,0.0,0.0);
INSERT INTO "wordbattle_seen_word" VALUES(1593540240998400001,'hammer',23,6,1,0.0,0.0);
INSERT INTO "wordbattle_seen_word" VALUES(1593540240998400001,'honey',24,5,1,0.0,0.0);
INSERT INTO "wordbattle_seen_word" VALUES(1593540240998400001,'island',25,6,1,0.0,0.0);
INSERT INTO "wordbattle_seen_word" VALUES(1593540240998400001,'jacket',26,6,1,0.0,0.0);
INSERT INTO "wordbattle_seen_word" VALUES(1593540240998400001,'jungle',27,6,1,0.0,0.0);
INSERT INTO "wordbattle_seen_word" VALUES(1593540240998400001,'kitten',28,6,2,0.0,0.0);
INSERT INTO "wordbattle_seen_word" VALUES(1593540240998400001,'ladder',29,6,1,0.0,0.0);
INSERT INTO "wordbattle_seen_word" VALUES(1593540240998400001,'lamp',30,4,1,0.0,0.0);
INSERT INTO "wordbattle_seen_word" VALUES(1593540240998400001,'magnet',31,6,2,0.0,0.0);
INSERT INTO "wordbattle_seen_word" VALUES(1593540240998400001,'mirror',32,6,1,0.0,0.0);
INSERT INTO "wordbattle_seen_word" VALUES(1593540240998400001,'monkey',33,6,1,0.0,0.0);
INSERT INTO "wordbattle_seen_word" VALUES(1593540240998400001,'pencil',34,6,2,0.0,0.0);
INSERT INTO "wordbattle_seen_word" VALUES(1593540240998400001,'pepper',35,6,2,0.0,0.0);
INSERT INTO "wordbattle_seen_word" VALUES(1593540240998400001,'piano',36,5,1,0.0,1800000028.0);
INSERT INTO "wordbattle_seen_word" VALUES(1593540240998400001,'pirate',37,6,2,0.0,0.0);
INSERT INTO "wordbattle_seen_word" VALUES(1593540240998400001,'planet',38,6,1,0.0,0.0);
INSERT INTO "wordbattle_seen_word" VALUES(1593540240998400001,'pocket',39,6,1,0.0,0.0);
INSERT INTO "wordbattle_seen_word" VALUES(1593540240998400001,'puzzle',40,6,2,0.0,0.0);
INSERT INTO "wordbattle_seen_word" VALUES(1593540240998400001,'rabbit',41,6,1,0.0,0.0);
INSERT INTO "wordbattle_seen_word" VALUES(1593540240998400001,'rocket',42,6,1,0.0,0.0);
INSERT INTO "wordbattle_seen_word" VALUES(1593540240998400001,'shadow',43,6,1,0.0,0.0);
INSERT INTO "wordbattle_seen_word" VALUES(1593540240998400001,'spider',44,6,2,0.0,0.0);
INSERT INTO "wordbattle_seen_word" VALUES(1593540240998400001,'tiger',45,5,1,0.0,0.0);
INSERT INTO "wordbattle_seen_word" VALUES(1593540240998400001,'tunnel',46,6,1,0.0,0.0);
INSERT INTO "wordbattle_seen_word" VALUES(1593540240998400001,'violin',47,6,2,0.0,0.0);
INSERT INTO "wordbattle_seen_word" VALUES(1593540240998400001,'window',48,6,1,0.0,0.0);
INSERT INTO "wordbattle_seen_word" VALUES(1593540240998400001,'wolf',49,4,1,0.0,0.0);
INSERT INTO "wordbattle_seen_word" VALUES(1593540240998400001,'trillion',50,8,2,1800000004.0,0.0);
INSERT INTO "wordbattle_seen_word" VALUES(1593540240998400001,'stag',51,4,2,1800000008.0,0.0);
INSERT INTO "wordbattle_seen_word" VALUES(1593540240998400001,'hard',52,4,1,1800000012.0,0.0);
INSERT INTO "wordbattle_seen_word" VALUES(1593540240998400001,'naive',53,5,2,1800000028.0,0.0);
INSERT INTO "wordbattle_seen_word" VALUES(1593540240998400001,'valuable',54,8,1,1800000028.0,0.0);
CREATE TABLE "wordbattle_skill_mark" ("server" INTEGER NOT NULL, "member" INTEGER NOT NULL, "battle" INTEGER NOT NULL, "at" REAL NOT NULL, "skill" INTEGER NOT NULL, PRIMARY KEY ("server", "member", "battle"));
INSERT INTO "wordbattle_skill_mark" VALUES(1593540240998400001,1593540240998400009,1,1800000004.0,100);
INSERT INTO "wordbattle_skill_mark" VALUES(1593540240998400001,1593540240998400010,1,1800000004.0,-100);
INSERT INTO "wordbattle_skill_mark" VALUES(1593540240998400001,1593540240998400009,2,1800000008.0,100);
INSERT INTO "wordbattle_skill_mark" VALUES(1593540240998400001,1593540240998400010,2,1800000008.0,-100);
INSERT INTO "wordbattle_skill_mark" VALUES(1593540240998400001,1593540240998400009,3,1800000012.0,100);
INSERT INTO "wordbattle_skill_mark" VALUES(1593540240998400001,1593540240998400010,3,1800000012.0,-100);
CREATE TABLE "wordbattle_spoiler" ("battle_id" INTEGER NOT NULL, "member" INTEGER NOT NULL, PRIMARY KEY ("battle_id", "member"), FOREIGN KEY ("battle_id") REFERENCES "wordbattle_battle" ("channel") ON DELETE CASCADE);
CREATE TABLE "wordbattle_stake" ("id" INTEGER NOT NULL PRIMARY KEY, "battle_id" INTEGER NOT NULL, "member" INTEGER NOT NULL, "amount" INTEGER NOT NULL, "is_ante" INTEGER NOT NULL, "team" TEXT, "backed" INTEGER, FOREIGN KEY ("battle_id") REFERENCES "wordbattle_battle" ("channel") ON DELETE CASCADE);
CREATE TABLE "wordbattle_stance" ("fighter_id" INTEGER NOT NULL PRIMARY KEY, "place" INTEGER NOT NULL, "is_guarding" INTEGER NOT NULL, "is_charged" INTEGER NOT NULL, "is_choosing" INTEGER NOT NULL, FOREIGN KEY ("fighter_id") REFERENCES "wordbattle_fighter" ("id") ON DELETE CASCADE);
INSERT INTO "wordbattle_stance" VALUES(3,0,0,0,1);
INSERT INTO "wordbattle_stance" VALUES(4,1,0,0,0);
CREATE TABLE "wordbattle_standing" ("server" INTEGER NOT NULL, "member" INTEGER NOT NULL, "day" INTEGER NOT NULL, "points" INTEGER NOT NULL, "score" INTEGER NOT NULL, "weight" REAL, PRIMARY KEY ("server", "member"));
INSERT INTO "wordbattle_standing" VALUES(1593540240998400001,1593540240998400009,20833,220,220,NULL);
INSERT INTO "wordbattle_standing" VALUES(1593540240998400001,1593540240998400010,20833,0,0,NULL);
CREATE TABLE "wordbattle_streak" ("fighter_id" INTEGER NOT NULL PRIMARY KEY, "solves" INTEGER NOT NULL, FOREIGN KEY ("fighter_id") REFERENCES "wordbattle_fighter" ("id") ON DELETE CASCADE);
INSERT INTO "wordbattle_streak" VALUES(1,0);
INSERT INTO "wordbattle_streak" VALUES(2,0);
CREATE TABLE "wordbattle_switch" ("battle_id" INTEGER NOT NULL, "name" TEXT NOT NULL, PRIMARY KEY ("battle_id", "name"), FOREIGN KEY ("battle_id") REFERENCES "wordbattle_battle" ("channel") ON DELETE CASCADE);
INSERT INTO "wordbattle_switch" VALUES(1593540341661696006,'combo');
INSERT INTO "wordbattle_switch" VALUES(1593540341661696006,'specials');
INSERT INTO "wordbattle_switch" VALUES(1593540341661696006,'ranked');
CREATE TABLE "wordbattle_target" ("server" INTEGER NOT NULL, "member" INTEGER NOT NULL, "victim" INTEGER NOT NULL, "priority" INTEGER NOT NULL, PRIMARY KEY ("server", "member", "victim"));
CREATE TABLE "wordbattle_traveller" ("id" INTEGER NOT NULL PRIMARY KEY, "journey_id" INTEGER NOT NULL, "member" INTEGER NOT NULL, "is_hero" INTEGER NOT NULL, "vote" INTEGER, "solved" INTEGER NOT NULL, FOREIGN KEY ("journey_id") REFERENCES "wordbattle_journey" ("id") ON DELETE CASCADE);
INSERT INTO "wordbattle_traveller" VALUES(1,1,1593540240998400009,0,0,0);
INSERT INTO "wordbattle_traveller" VALUES(2,1,1593540240998400010,0,NULL,0);
INSERT INTO "wordbattle_traveller" VALUES(3,2,1593540240998400009,0,NULL,0);
INSERT INTO "wordbattle_traveller" VALUES(4,2,1593540240998400010,0,NULL,0);
INSERT INTO "wordbattle_traveller" VALUES(5,3,1593540240998400009,0,NULL,0);
INSERT INTO "wordbattle_traveller" VALUES(6,3,1593540240998400010,0,NULL,0);
CREATE TABLE "wordbattle_trick" ("fighter_id" INTEGER NOT NULL PRIMARY KEY, "points" INTEGER NOT NULL, "allowed_from" INTEGER NOT NULL, "readied" TEXT, "coming" TEXT, "active" TEXT, FOREIGN KEY ("fighter_id") REFERENCES "wordbattle_fighter" ("id") ON DELETE CASCADE);
INSERT INTO "wordbattle_trick" VALUES(1,0,0,NULL,NULL,NULL);
INSERT INTO "wordbattle_trick" VALUES(2,0,0,NULL,NULL,NULL);
CREATE TABLE "wordbattle_turn" ("battle_id" INTEGER NOT NULL PRIMARY KEY, "lap" INTEGER NOT NULL, "place" INTEGER NOT NULL, "is_over" INTEGER NOT NULL, "value" INTEGER NOT NULL, "opening" INTEGER NOT NULL, FOREIGN KEY ("battle_id") REFERENCES "wordbattle_battle" ("channel") ON DELETE CASCADE);
INSERT INTO "wordbattle_turn" VALUES(1593540341661696017,1,0,0,100,100);
CREATE TABLE "wordbattle_word_report" ("server" INTEGER NOT NULL, "word" TEXT NOT NULL, "member" INTEGER NOT NULL, "at" REAL NOT NULL, "problem" TEXT NOT NULL, PRIMARY KEY ("server", "word", "member"));
CREATE UNIQUE INDEX "host_migration_name" ON "host_migration" ("name");
CREATE INDEX "host_timer_server" ON "host_timer" ("server");
CREATE UNIQUE INDEX "shibboleth_migration_name" ON "shibboleth_migration" ("name");
CREATE INDEX "shibboleth_seat_channel" ON "shibboleth_seat" ("channel");
CREATE UNIQUE INDEX "shibboleth_seat_server_member" ON "shibboleth_seat" ("server", "member");
CREATE UNIQUE INDEX "shiritori_migration_name" ON "shiritori_migration" ("name");
CREATE INDEX "shiritori_guard_event_server" ON "shiritori_guard_event" ("server");
CREATE UNIQUE INDEX "shiritori_match_channel" ON "shiritori_match" ("channel");
CREATE UNIQUE INDEX "snake_migration_name" ON "snake_migration" ("name");
CREATE INDEX "snake_chain_channel_is_current" ON "snake_chain" ("channel", "is_current");
CREATE UNIQUE INDEX "wordbattle_migration_name" ON "wordbattle_migration" ("name");
CREATE INDEX "wordbattle_character_server_points" ON "wordbattle_character" ("server", "points");
CREATE INDEX "wordbattle_character_server_practice_points" ON "wordbattle_character" ("server", "practice_points");
CREATE UNIQUE INDEX "wordbattle_fighter_battle_id_member" ON "wordbattle_fighter" ("battle_id", "member");
CREATE INDEX "wordbattle_ledger_server_member_id" ON "wordbattle_ledger" ("server", "member", "id");
CREATE INDEX "wordbattle_lineup_parent_id_member_server" ON "wordbattle_lineup" ("parent_id", "member", "server");
CREATE INDEX "wordbattle_sanction_server_member" ON "wordbattle_sanction" ("server", "member");
CREATE UNIQUE INDEX "wordbattle_seen_word_server_number" ON "wordbattle_seen_word" ("server", "number");
CREATE INDEX "wordbattle_seen_word_server_length_tier_seen_at" ON "wordbattle_seen_word" ("server", "length", "tier", "seen_at");
CREATE INDEX "wordbattle_journey_server" ON "wordbattle_journey" ("server");
CREATE UNIQUE INDEX "wordbattle_journey_channel" ON "wordbattle_journey" ("channel");
CREATE UNIQUE INDEX "wordbattle_traveller_journey_id_member" ON "wordbattle_traveller" ("journey_id", "member");
CREATE UNIQUE INDEX "wordbattle_stake_battle_id_member" ON "wordbattle_stake" ("battle_id", "member");
CREATE INDEX "wordbattle_standing_server_day" ON "wordbattle_standing" ("server", "day");
CREATE INDEX "wordbattle_standing_server_weight_score" ON "wordbattle_standing" ("server", "weight", "score");
CREATE UNIQUE INDEX "relay_migration_name" ON "relay_migration" ("name");
COMMIT;
