BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0003');
CREATE TABLE answers (
	id VARCHAR(36) NOT NULL, 
	player_id INTEGER NOT NULL, 
	answered_at BIGINT NOT NULL, 
	game VARCHAR NOT NULL, 
	rules VARCHAR, 
	skill VARCHAR NOT NULL, 
	system VARCHAR, 
	hand VARCHAR NOT NULL, 
	upcard VARCHAR NOT NULL, 
	cards VARCHAR NOT NULL, 
	answer VARCHAR NOT NULL, 
	best VARCHAR NOT NULL, 
	correct BOOLEAN NOT NULL, 
	cost BIGINT NOT NULL, 
	milliseconds BIGINT NOT NULL, 
	CONSTRAINT pk_answers PRIMARY KEY (id), 
	CONSTRAINT fk_answers_player_id FOREIGN KEY(player_id) REFERENCES players (id)
);
INSERT INTO "answers" VALUES('01a2ae05-822b-76c1-9701-a324d3601906',1,1798215926,'blackjack','decks=6,dealer=to-17,soft17=stand,natural=3:2,double=any,das=yes,hands=4,surrender=yes,insurance=yes,penetration=75,bets=yes','chart',NULL,'insurance','A','8D 8S AH','decline','decline',1,0,1);
INSERT INTO "answers" VALUES('01a2ae05-823f-717a-a70c-a9cfff65c387',1,1798215926,'blackjack','decks=6,dealer=to-17,soft17=stand,natural=3:2,double=any,das=yes,hands=4,surrender=yes,insurance=yes,penetration=75,bets=yes','chart',NULL,'hard 11','A','8H 3C AD','stand','hit',0,811643,1);
INSERT INTO "answers" VALUES('01a2ae05-824c-7d53-baea-3ce21d7b342f',1,1798215926,'blackjack','decks=6,dealer=to-17,soft17=stand,natural=3:2,double=any,das=yes,hands=4,surrender=yes,insurance=yes,penetration=75,bets=yes','chart',NULL,'hard 13','10','7S 5H AS KC','hit','hit',1,0,1);
INSERT INTO "answers" VALUES('01a2ae05-8251-7870-9aa2-5ea1b66849fe',1,1798215926,'blackjack','decks=6,dealer=to-17,soft17=stand,natural=3:2,double=any,das=yes,hands=4,surrender=yes,insurance=yes,penetration=75,bets=yes','chart',NULL,'hard 12','10','6C 3D 3H KD','stand','hit',0,162185,1);
INSERT INTO "answers" VALUES('01a2ae05-8255-70bf-93d4-889c2da472de',1,1798215926,'blackjack','decks=6,dealer=to-17,soft17=stand,natural=3:2,double=any,das=yes,hands=4,surrender=yes,insurance=yes,penetration=75,bets=yes','chart',NULL,'hard 11','A','8H 3C AS','hit','hit',1,0,1);
INSERT INTO "answers" VALUES('01a2ae05-8258-7efe-98b6-0125204b118a',1,1798215926,'blackjack','decks=6,dealer=to-17,soft17=stand,natural=3:2,double=any,das=yes,hands=4,surrender=yes,insurance=yes,penetration=75,bets=yes','chart',NULL,'hard 12','10','6S 3D 3S JS','hit','hit',1,0,1);
INSERT INTO "answers" VALUES('01a2ae05-9249-7c19-a65a-8bbbeba7b47b',4,1798215930,'blackjack','decks=6,dealer=to-17,soft17=stand,natural=3:2,double=any,das=yes,hands=4,surrender=yes,insurance=yes,penetration=75,bets=yes','running','hilo','running count','','6D 7D AD 9S 7C 10H 8D KD 4S 10C 3C 2H','1','0',0,0,0);
CREATE TABLE hands (
	round_id INTEGER NOT NULL, 
	seat INTEGER NOT NULL, 
	number INTEGER NOT NULL, 
	player_id INTEGER NOT NULL, 
	game VARCHAR NOT NULL, 
	played_at BIGINT NOT NULL, 
	cards VARCHAR NOT NULL, 
	total INTEGER NOT NULL, 
	actions VARCHAR NOT NULL, 
	bet BIGINT, 
	insurance BIGINT, 
	net BIGINT, 
	outcome VARCHAR NOT NULL, 
	reason VARCHAR NOT NULL, sitting VARCHAR(36) DEFAULT '' NOT NULL, round_number INTEGER DEFAULT '0' NOT NULL, 
	CONSTRAINT pk_hands PRIMARY KEY (round_id, seat, number), 
	CONSTRAINT fk_hands_round_id FOREIGN KEY(round_id) REFERENCES rounds (id), 
	CONSTRAINT fk_hands_player_id FOREIGN KEY(player_id) REFERENCES players (id)
)
 WITHOUT ROWID

;
INSERT INTO "hands" VALUES(1,1,1,1,'blackjack',1798215921,'8S 3C 9C',20,'split double',100,50,150,'win','higher total','01a2ae05-6f57-7266-b6e8-9fba558278c9',1);
INSERT INTO "hands" VALUES(1,1,2,1,'blackjack',1798215921,'8D 10D',18,'stand',100,NULL,0,'push','equal totals','01a2ae05-6f57-7266-b6e8-9fba558278c9',1);
INSERT INTO "hands" VALUES(1,2,1,2,'blackjack',1798215921,'10H 6H KH',26,'hit',100,NULL,-100,'loss','bust','01a2ae05-6f57-7266-b6e8-9fba558278c9',1);
INSERT INTO "hands" VALUES(2,1,1,1,'blackjack',1798215921,'10S KS',20,'stand',100,NULL,100,'win','higher total','01a2ae05-6f57-7266-b6e8-9fba558278c9',2);
INSERT INTO "hands" VALUES(2,2,1,2,'blackjack',1798215921,'10H 8H',18,'stand',100,NULL,0,'push','equal totals','01a2ae05-6f57-7266-b6e8-9fba558278c9',2);
INSERT INTO "hands" VALUES(3,1,1,1,'blackjack',1798215922,'6C 7H',13,'stand',250,NULL,-250,'loss','lower total','01a2ae05-737c-7507-a1a3-9b605bc2c357',1);
INSERT INTO "hands" VALUES(4,1,1,1,'blackjack',1798215922,'7H AS',18,'stand',400,NULL,0,'push','equal totals','01a2ae05-737c-7507-a1a3-9b605bc2c357',2);
INSERT INTO "hands" VALUES(5,1,1,4,'kindof',1798215923,'3D 6H',9,'hit stand',NULL,NULL,0,'push','stopped short','01a2ae05-7759-74b6-9b7b-63e19567ea24',1);
INSERT INTO "hands" VALUES(6,1,1,4,'kindof',1798215923,'7D',7,'stand',NULL,NULL,0,'push','stopped short','01a2ae05-7759-74b6-9b7b-63e19567ea24',2);
INSERT INTO "hands" VALUES(7,1,1,4,'kindof',1798215923,'AS',12,'stand',NULL,NULL,0,'push','stopped short','01a2ae05-7759-74b6-9b7b-63e19567ea24',3);
INSERT INTO "hands" VALUES(8,1,1,2,'blackjack',1798215932,'2S 3S 4H',9,'hit',50,NULL,0,'abandoned','unfinished','01a2ae05-9af8-7f2f-ba67-d9c7e3de6151',1);
CREATE TABLE players (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	name VARCHAR NOT NULL, 
	"key" VARCHAR NOT NULL, 
	CONSTRAINT uq_players_key UNIQUE ("key")
);
INSERT INTO "players" VALUES(1,'Zoë','zoë');
INSERT INTO "players" VALUES(2,'=bo','=bo');
INSERT INTO "players" VALUES(4,'李雷','李雷');
CREATE TABLE rounds (
	id INTEGER NOT NULL, 
	uuid VARCHAR(36) NOT NULL, 
	session_id VARCHAR(36) NOT NULL, 
	number INTEGER NOT NULL, 
	played_at BIGINT NOT NULL, 
	seats VARCHAR NOT NULL, 
	cards VARCHAR NOT NULL, 
	actions VARCHAR NOT NULL, 
	target INTEGER, 
	dealer_cards VARCHAR, 
	dealer_total INTEGER, 
	upcard INTEGER, 
	hand_count INTEGER NOT NULL, 
	partial BOOLEAN NOT NULL, shoe INTEGER, shoe_place INTEGER, undealt VARCHAR, 
	CONSTRAINT pk_rounds PRIMARY KEY (id), 
	CONSTRAINT fk_rounds_session_id FOREIGN KEY(session_id) REFERENCES sessions (id), 
	CONSTRAINT uq_rounds_uuid UNIQUE (uuid), 
	CONSTRAINT uq_rounds_session_id_number UNIQUE (session_id, number)
);
INSERT INTO "rounds" VALUES(1,'425f4cd6-abed-48da-9586-2e01237b5c2d','01a2ae05-6f57-7266-b6e8-9fba558278c9',1,1798215921,'#1:10/1000 #2:10/1000 #3:10/1000','8S 10H 9D 5C 8D 6H 9S AC 3C 9C 10D KH 2D','insure decline insure split double stand hit stand',NULL,'5C AC 2D',18,1,4,1,1,0,NULL);
INSERT INTO "rounds" VALUES(2,'d11affb3-2623-4343-b83d-4f098199e777','01a2ae05-6f57-7266-b6e8-9fba558278c9',2,1798215921,'#1:10/1015 #2:10/990 #3:10/995','10S 10H 10D 9C KS 8H 7D 9D','stand stand stand',NULL,'9C 9D',18,9,3,1,2,0,NULL);
INSERT INTO "rounds" VALUES(3,'08332042-e384-431e-9bd3-1a8b1efdbd62','01a2ae05-737c-7507-a1a3-9b605bc2c357',1,1798215922,'#1:25/1000','6C 4C 7H KH 4D','stand',NULL,'4C KH 4D',18,10,1,0,1,0,NULL);
INSERT INTO "rounds" VALUES(4,'2c68003c-e96f-4be0-992d-f141412e5807','01a2ae05-737c-7507-a1a3-9b605bc2c357',2,1798215922,'#1:40/975','7H 9H AS 6H 3S','stand',NULL,'9H 6H 3S',18,6,1,0,1,5,NULL);
INSERT INTO "rounds" VALUES(5,'9a2aa3aa-9711-47c5-bb7c-c4f4f9fe85ad','01a2ae05-7759-74b6-9b7b-63e19567ea24',1,1798215923,'#1','3D 6H','hit stand',18,NULL,NULL,NULL,1,0,1,0,NULL);
INSERT INTO "rounds" VALUES(6,'b0ffbd8e-2823-494e-9cfc-cabaf89b8f5a','01a2ae05-7759-74b6-9b7b-63e19567ea24',2,1798215923,'#1','7D','stand',20,NULL,NULL,NULL,1,0,2,0,NULL);
INSERT INTO "rounds" VALUES(7,'29cbcc93-a4a0-4af6-ae31-a195aa175b7d','01a2ae05-7759-74b6-9b7b-63e19567ea24',3,1798215923,'#1','AS','stand',17,NULL,NULL,NULL,1,0,3,0,NULL);
INSERT INTO "rounds" VALUES(8,'a8e36eec-6bde-4c0c-8def-c431f59fdeb1','01a2ae05-9af8-7f2f-ba67-d9c7e3de6151',1,1798215932,'#1:5/1000','2S 10C 3S 9C 4H','hit',NULL,'10C 9C',19,9,1,0,1,0,'KH');
CREATE TABLE sessions (
	id VARCHAR(36) NOT NULL, 
	game VARCHAR NOT NULL, 
	rules VARCHAR, 
	dealt VARCHAR NOT NULL, 
	CONSTRAINT pk_sessions PRIMARY KEY (id)
);
INSERT INTO "sessions" VALUES('01a2ae05-6f57-7266-b6e8-9fba558278c9','blackjack','decks=6,dealer=to-17,soft17=stand,natural=3:2,double=any,das=yes,hands=4,surrender=yes,insurance=yes,penetration=75,bets=yes','stacked');
INSERT INTO "sessions" VALUES('01a2ae05-737c-7507-a1a3-9b605bc2c357','blackjack','decks=2,dealer=to-17,soft17=hit,natural=3:2,double=any,das=yes,hands=4,surrender=no,insurance=yes,penetration=65,bets=yes','random');
INSERT INTO "sessions" VALUES('01a2ae05-7759-74b6-9b7b-63e19567ea24','kindof',NULL,'seeded');
INSERT INTO "sessions" VALUES('01a2ae05-9af8-7f2f-ba67-d9c7e3de6151','blackjack','decks=6,dealer=to-17,soft17=stand,natural=3:2,double=any,das=yes,hands=4,surrender=yes,insurance=yes,penetration=75,bets=yes','stacked');
CREATE UNIQUE INDEX ix_rounds_order ON rounds (played_at, session_id, number);
CREATE INDEX ix_hands_totals ON hands (player_id, game, outcome, reason, net);
CREATE INDEX ix_hands_seat ON hands (game, seat, played_at, round_id);
CREATE INDEX ix_hands_timeline ON hands (player_id, game, played_at, sitting, round_number, number, outcome, net);
CREATE VIEW hand_log AS
SELECT rounds.session_id, rounds.uuid AS round_id, strftime('%Y-%m-%dT%H:%M:%S+00:00', hands.played_at, 'unixepoch') AS played_at,
    hands.game, sessions.rules, rounds.number AS round, hands.seat, hands.number AS hand,
    players.name AS player, hands.cards, hands.total, rounds.dealer_cards, rounds.dealer_total,
    rounds.target, hands.actions, hands.bet / 10 AS bet,
    CAST(hands.net AS DOUBLE PRECISION) / 10 AS net, hands.outcome, hands.reason,
    CAST(hands.insurance AS DOUBLE PRECISION) / 10 AS insurance, sessions.dealt
FROM hands
JOIN rounds ON rounds.id = hands.round_id
JOIN sessions ON sessions.id = rounds.session_id
JOIN players ON players.id = hands.player_id;
CREATE TRIGGER place_hand AFTER INSERT ON hands WHEN NEW.sitting = '' BEGIN
            UPDATE hands SET (sitting, round_number) =
                (SELECT session_id, number FROM rounds WHERE id = NEW.round_id)
            WHERE round_id = NEW.round_id;
        END;
CREATE UNIQUE INDEX ix_answers_timeline ON answers (player_id, answered_at, id);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('players',4);
COMMIT;
