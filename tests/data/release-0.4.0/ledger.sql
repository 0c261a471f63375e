BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0008');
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
CREATE TABLE former_names (
	"key" VARCHAR NOT NULL, 
	player_id INTEGER NOT NULL, 
	lapsed BOOLEAN NOT NULL, 
	CONSTRAINT pk_former_names PRIMARY KEY ("key"), 
	CONSTRAINT fk_former_names_player_id FOREIGN KEY(player_id) REFERENCES players (id) ON DELETE CASCADE
);
INSERT INTO "former_names" VALUES('tom',2,0);
CREATE TABLE grades (
	round_id INTEGER NOT NULL, 
	seat INTEGER NOT NULL, 
	hand INTEGER NOT NULL, 
	version INTEGER NOT NULL, 
	rounds INTEGER NOT NULL, 
	abandoned INTEGER NOT NULL, 
	stacked INTEGER NOT NULL, 
	shared INTEGER NOT NULL, 
	payoff INTEGER NOT NULL, 
	hands INTEGER NOT NULL, 
	wins INTEGER NOT NULL, 
	decisions INTEGER NOT NULL, 
	"right" INTEGER NOT NULL, 
	cost BIGINT NOT NULL, 
	expected BIGINT NOT NULL, 
	variance BIGINT NOT NULL, 
	expected_hands BIGINT NOT NULL, 
	expected_wins BIGINT NOT NULL, 
	mistakes VARCHAR, finer BIGINT DEFAULT '0' NOT NULL, 
	CONSTRAINT pk_grades PRIMARY KEY (round_id, seat, hand), 
	CONSTRAINT fk_grades_round_id FOREIGN KEY(round_id, seat, hand) REFERENCES hands (round_id, seat, number) ON DELETE CASCADE
)
 WITHOUT ROWID

;
INSERT INTO "grades" VALUES(1,1,1,2,1,0,1,1,-10,1,0,1,0,38400878431,-6159335112,90641271910,100000000000,42430655444,'["classic",[1,[[4,10],["hit","stand"],5,0,0,true,false],"stand","hit",38400878431,"hard 14 or less: always hit"]]',0);
INSERT INTO "grades" VALUES(1,2,1,2,1,0,1,1,-10,1,0,1,1,0,-6159335112,90641271910,100000000000,42430655444,NULL,0);
INSERT INTO "grades" VALUES(2,1,1,2,1,0,0,0,10,1,1,1,1,0,-330268037,125807767715,102783497569,43908658221,NULL,0);
INSERT INTO "grades" VALUES(3,1,1,2,1,0,0,0,10,1,1,1,1,0,-330268037,125807767715,102783497569,43908658221,NULL,0);
INSERT INTO "grades" VALUES(4,1,1,2,1,0,0,0,10,1,1,1,1,0,-330268037,125807767715,102783497569,43908658221,NULL,0);
INSERT INTO "grades" VALUES(5,1,1,2,1,0,0,0,10,1,1,1,1,0,-330268037,125807767715,102783497569,43908658221,NULL,0);
INSERT INTO "grades" VALUES(6,1,1,2,1,0,0,0,-10,1,0,1,0,25447177483,-330268037,125807767715,102783497569,43908658221,'["vegas,bets=no",[1,[[3,4],["hit","stand","double","surrender"],9,0,0,false,false],"stand","hit",25447177483,"hard 8 or less: always hit"]]',0);
INSERT INTO "grades" VALUES(7,1,1,2,1,0,0,0,-10,1,0,0,0,0,-330268037,125807767715,102783497569,43908658221,NULL,0);
INSERT INTO "grades" VALUES(8,1,1,2,1,0,0,0,-10,1,0,0,0,0,-330268037,125807767715,102783497569,43908658221,NULL,0);
INSERT INTO "grades" VALUES(9,1,1,2,1,0,0,0,-10,1,0,1,0,66083496713,-330268037,125807767715,102783497569,43908658221,'["vegas,bets=no",[1,[[4,6],["hit","stand","double","surrender"],2,0,0,false,false],"stand","double",66083496713,"hard 10: double against 2 to 9, otherwise hit"]]',0);
INSERT INTO "grades" VALUES(10,1,1,2,1,0,0,0,0,1,0,1,1,0,-330268037,125807767715,102783497569,43908658221,NULL,0);
INSERT INTO "grades" VALUES(11,1,1,2,1,0,0,0,-10,1,0,1,0,25819628478,-330268037,125807767715,102783497569,43908658221,'["vegas,bets=no",[1,[[3,5],["hit","stand","double","surrender"],3,0,0,false,false],"stand","hit",25819628478,"hard 8 or less: always hit"]]',0);
INSERT INTO "grades" VALUES(12,1,1,2,1,0,0,0,15,1,1,0,0,0,-330268037,125807767715,102783497569,43908658221,NULL,0);
INSERT INTO "grades" VALUES(13,1,1,2,1,0,0,0,-10,1,0,1,0,18613747038,-330268037,125807767715,102783497569,43908658221,'["vegas,bets=no",[1,[[4,9],["hit","stand","double","surrender"],8,0,0,false,false],"stand","hit",18613747038,"hard 13 or 14: stand against 2 to 6, otherwise hit"]]',0);
INSERT INTO "grades" VALUES(14,1,1,2,1,0,0,0,-10,1,0,1,0,19993928314,-330268037,125807767715,102783497569,43908658221,'["vegas,bets=no",[1,[[2,10],["hit","stand","double","surrender"],9,0,0,false,false],"stand","hit",19993928314,"hard 12: stand against 4 to 6, otherwise hit"]]',0);
INSERT INTO "grades" VALUES(15,1,1,2,1,0,0,0,15,1,1,0,0,0,-330268037,125807767715,102783497569,43908658221,NULL,0);
INSERT INTO "grades" VALUES(16,1,1,2,1,0,0,0,-10,1,0,1,0,23535928549,-330268037,125807767715,102783497569,43908658221,'["vegas,bets=no",[1,[[5,7],["hit","stand","double","surrender"],8,0,0,false,false],"stand","hit",23535928549,"hard 12: stand against 4 to 6, otherwise hit"]]',0);
INSERT INTO "grades" VALUES(17,1,1,2,1,0,0,0,15,1,1,0,0,0,-330268037,125807767715,102783497569,43908658221,NULL,0);
INSERT INTO "grades" VALUES(18,1,1,2,1,0,0,0,-10,1,0,1,0,22679196544,-330268037,125807767715,102783497569,43908658221,'["vegas,bets=no",[1,[[4,10],["hit","stand","double","surrender"],1,0,0,false,false],"stand","hit",22679196544,"hard 13 or 14: stand against 2 to 6, otherwise hit"]]',0);
INSERT INTO "grades" VALUES(19,1,1,2,1,0,0,0,-10,1,0,1,0,25448998715,-330268037,125807767715,102783497569,43908658221,'["vegas,bets=no",[1,[[2,2],["hit","stand","double","split","surrender"],10,3,0,false,false],"stand","hit",25448998715,"pair of 2s or 3s: split against 2 to 7, otherwise hit"]]',0);
INSERT INTO "grades" VALUES(20,1,1,2,1,0,0,0,-10,1,0,1,0,4250465927,-330268037,125807767715,102783497569,43908658221,'["vegas,bets=no",[1,[[6,10],["hit","stand","double","surrender"],9,0,0,false,false],"stand","surrender",4250465927,"hard 16: stand against 2 to 6, surrender against 9 to A, otherwise hit; with three or more cards, stand against 10"]]',0);
INSERT INTO "grades" VALUES(21,1,1,2,1,0,0,0,-10,1,0,1,0,16467655991,-330268037,125807767715,102783497569,43908658221,'["vegas,bets=no",[1,[[2,10],["hit","stand","double","surrender"],10,0,0,false,false],"stand","hit",16467655991,"hard 12: stand against 4 to 6, otherwise hit"]]',0);
INSERT INTO "grades" VALUES(22,1,1,2,1,0,0,0,-10,1,0,1,0,30226461404,-330268037,125807767715,102783497569,43908658221,'["vegas",[1,[[2,2],["hit","stand","double","split","surrender"],9,3,0,false,false],"stand","hit",30226461404,"pair of 2s or 3s: split against 2 to 7, otherwise hit"]]',0);
INSERT INTO "grades" VALUES(23,1,1,2,1,0,0,0,0,1,0,1,0,35294117647,19336486600,16812125465,100000000000,19943804603,'[20,[1,[[11],["hit","stand"],0,0,0,false,false],"stand","hit",35294117647,"value 1 to 11: always deal more"]]',0);
INSERT INTO "grades" VALUES(24,1,1,2,1,0,0,0,0,1,0,1,0,47673269308,37650305133,38969229807,100000000000,45397494853,'[18,[1,[[9],["hit","stand"],0,0,0,false,false],"stand","hit",47673269308,"value 1 to 11: always deal more"]]',0);
INSERT INTO "grades" VALUES(25,1,1,2,1,0,0,0,0,1,0,1,0,14542088806,27746134956,27570272189,100000000000,31507443597,'[19,[1,[[5],["hit","stand"],0,0,0,false,false],"stand","hit",14542088806,"value 1 to 11: always deal more"]]',0);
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
	reason VARCHAR NOT NULL, sitting VARCHAR(36) DEFAULT '' NOT NULL, round_number INTEGER DEFAULT '0' NOT NULL, assisted BOOLEAN DEFAULT 0 NOT NULL, 
	CONSTRAINT pk_hands PRIMARY KEY (round_id, seat, number), 
	CONSTRAINT fk_hands_round_id FOREIGN KEY(round_id) REFERENCES rounds (id), 
	CONSTRAINT fk_hands_player_id FOREIGN KEY(player_id) REFERENCES players (id)
)
 WITHOUT ROWID

;
INSERT INTO "hands" VALUES(1,1,1,1,'blackjack',1798566589,'10S 4S',14,'stand',NULL,NULL,NULL,'loss','lower total','01a2c2ec-35da-75aa-8187-6956cb28d72b',1,0);
INSERT INTO "hands" VALUES(1,2,1,2,'blackjack',1798566589,'KH QH',20,'stand',NULL,NULL,NULL,'loss','lower total','01a2c2ec-35da-75aa-8187-6956cb28d72b',1,0);
INSERT INTO "hands" VALUES(2,1,1,2,'blackjack',1798566590,'7H AD',18,'stand',NULL,NULL,NULL,'win','higher total','01a2c2ec-37e9-7427-b1f5-cf1bd4f338ed',1,0);
INSERT INTO "hands" VALUES(3,1,1,2,'blackjack',1798566590,'10D 9D',19,'stand',NULL,NULL,NULL,'win','higher total','01a2c2ec-37e9-7427-b1f5-cf1bd4f338ed',2,0);
INSERT INTO "hands" VALUES(4,1,1,2,'blackjack',1798566590,'JH JH',20,'stand',NULL,NULL,NULL,'win','dealer bust','01a2c2ec-37e9-7427-b1f5-cf1bd4f338ed',3,0);
INSERT INTO "hands" VALUES(5,1,1,2,'blackjack',1798566590,'QD 10H',20,'stand',NULL,NULL,NULL,'win','higher total','01a2c2ec-37e9-7427-b1f5-cf1bd4f338ed',4,0);
INSERT INTO "hands" VALUES(6,1,1,2,'blackjack',1798566590,'3D 4H',7,'stand',NULL,NULL,NULL,'loss','lower total','01a2c2ec-37e9-7427-b1f5-cf1bd4f338ed',5,0);
INSERT INTO "hands" VALUES(7,1,1,2,'blackjack',1798566590,'7H 8C',15,'',NULL,NULL,NULL,'loss','dealer natural','01a2c2ec-37e9-7427-b1f5-cf1bd4f338ed',6,0);
INSERT INTO "hands" VALUES(8,1,1,2,'blackjack',1798566590,'9H 6D',15,'',NULL,NULL,NULL,'loss','dealer natural','01a2c2ec-37e9-7427-b1f5-cf1bd4f338ed',7,0);
INSERT INTO "hands" VALUES(9,1,1,2,'blackjack',1798566590,'4C 6S',10,'stand',NULL,NULL,NULL,'loss','lower total','01a2c2ec-37e9-7427-b1f5-cf1bd4f338ed',8,0);
INSERT INTO "hands" VALUES(10,1,1,2,'blackjack',1798566590,'8H 9D',17,'stand',NULL,NULL,NULL,'push','equal totals','01a2c2ec-37e9-7427-b1f5-cf1bd4f338ed',9,0);
INSERT INTO "hands" VALUES(11,1,1,2,'blackjack',1798566590,'3D 5C',8,'stand',NULL,NULL,NULL,'loss','lower total','01a2c2ec-37e9-7427-b1f5-cf1bd4f338ed',10,0);
INSERT INTO "hands" VALUES(12,1,1,2,'blackjack',1798566590,'10H AD',21,'',NULL,NULL,NULL,'win','natural','01a2c2ec-37e9-7427-b1f5-cf1bd4f338ed',11,0);
INSERT INTO "hands" VALUES(13,1,1,2,'blackjack',1798566590,'9S 4C',13,'stand',NULL,NULL,NULL,'loss','lower total','01a2c2ec-37e9-7427-b1f5-cf1bd4f338ed',12,0);
INSERT INTO "hands" VALUES(14,1,1,2,'blackjack',1798566590,'10C 2C',12,'stand',NULL,NULL,NULL,'loss','lower total','01a2c2ec-37e9-7427-b1f5-cf1bd4f338ed',13,0);
INSERT INTO "hands" VALUES(15,1,1,2,'blackjack',1798566590,'KC AS',21,'',NULL,NULL,NULL,'win','natural','01a2c2ec-37e9-7427-b1f5-cf1bd4f338ed',14,0);
INSERT INTO "hands" VALUES(16,1,1,2,'blackjack',1798566590,'5C 7S',12,'stand',NULL,NULL,NULL,'loss','lower total','01a2c2ec-37e9-7427-b1f5-cf1bd4f338ed',15,0);
INSERT INTO "hands" VALUES(17,1,1,2,'blackjack',1798566590,'JD AS',21,'',NULL,NULL,NULL,'win','natural','01a2c2ec-37e9-7427-b1f5-cf1bd4f338ed',16,0);
INSERT INTO "hands" VALUES(18,1,1,2,'blackjack',1798566590,'10S 4H',14,'stand',NULL,NULL,NULL,'loss','lower total','01a2c2ec-37e9-7427-b1f5-cf1bd4f338ed',17,0);
INSERT INTO "hands" VALUES(19,1,1,2,'blackjack',1798566590,'2C 2H',4,'stand',NULL,NULL,NULL,'loss','lower total','01a2c2ec-37e9-7427-b1f5-cf1bd4f338ed',18,0);
INSERT INTO "hands" VALUES(20,1,1,2,'blackjack',1798566590,'KS 6D',16,'stand',NULL,NULL,NULL,'loss','lower total','01a2c2ec-37e9-7427-b1f5-cf1bd4f338ed',19,0);
INSERT INTO "hands" VALUES(21,1,1,2,'blackjack',1798566590,'10D 2H',12,'stand',NULL,NULL,NULL,'loss','lower total','01a2c2ec-37e9-7427-b1f5-cf1bd4f338ed',20,0);
INSERT INTO "hands" VALUES(22,1,1,1,'blackjack',1798566591,'2H 2S',4,'stand',50,NULL,-50,'loss','lower total','01a2c2ec-3cfc-7c12-9880-70fd88cd00ec',1,0);
INSERT INTO "hands" VALUES(23,1,1,1,'kindof',1798566592,'JC',11,'stand',NULL,NULL,0,'push','stopped short','01a2c2ec-3f04-7868-ba6a-1402a26a9257',1,0);
INSERT INTO "hands" VALUES(24,1,1,1,'kindof',1798566592,'9S',9,'stand',NULL,NULL,0,'push','stopped short','01a2c2ec-3f04-7868-ba6a-1402a26a9257',2,0);
INSERT INTO "hands" VALUES(25,1,1,1,'kindof',1798566592,'5S',5,'stand',NULL,NULL,0,'push','stopped short','01a2c2ec-3f04-7868-ba6a-1402a26a9257',3,0);
INSERT INTO "hands" VALUES(26,1,1,1,'blackjack',1798566595,'10S 7H',17,'',NULL,NULL,NULL,'abandoned','unfinished','01a2c2ec-4a1e-75a7-b4b8-beeb61d51e99',1,0);
CREATE TABLE players (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	name VARCHAR NOT NULL, 
	"key" VARCHAR NOT NULL, 
	CONSTRAINT uq_players_key UNIQUE ("key")
);
INSERT INTO "players" VALUES(1,'ana','ana');
INSERT INTO "players" VALUES(2,'Tommy','tommy');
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
	partial BOOLEAN NOT NULL, shoe INTEGER, shoe_place INTEGER, undealt VARCHAR, binding BOOLEAN DEFAULT 0 NOT NULL, 
	CONSTRAINT pk_rounds PRIMARY KEY (id), 
	CONSTRAINT fk_rounds_session_id FOREIGN KEY(session_id) REFERENCES sessions (id), 
	CONSTRAINT uq_rounds_uuid UNIQUE (uuid), 
	CONSTRAINT uq_rounds_session_id_number UNIQUE (session_id, number)
);
INSERT INTO "rounds" VALUES(1,'c131493d-7a2a-4efd-811a-92ecb1c1f0f2','01a2c2ec-35da-75aa-8187-6956cb28d72b',1,1798566589,'#1 #2','10S KH 7C 4S QH 5D 9C','stand stand',NULL,'7C 5D 9C',21,5,2,0,1,0,NULL,0);
INSERT INTO "rounds" VALUES(2,'22862dd5-58ac-4862-94a1-c50daacb96a9','01a2c2ec-37e9-7427-b1f5-cf1bd4f338ed',1,1798566590,'#1','7H KH AD 7C','stand',NULL,'KH 7C',17,7,1,0,1,0,NULL,1);
INSERT INTO "rounds" VALUES(3,'cfd4ff1f-b7d0-4c8b-84f9-7b65d6595536','01a2c2ec-37e9-7427-b1f5-cf1bd4f338ed',2,1798566590,'#1','10D 10S 9D 3C 5S','stand',NULL,'10S 3C 5S',18,3,1,0,2,0,NULL,1);
INSERT INTO "rounds" VALUES(4,'7268f377-365c-4b8e-b72f-0cd8ca07a474','01a2c2ec-37e9-7427-b1f5-cf1bd4f338ed',3,1798566590,'#1','JH 5S JH 8S JD','stand',NULL,'5S 8S JD',23,8,1,0,3,0,NULL,1);
INSERT INTO "rounds" VALUES(5,'b080ea8d-875e-43bf-9cce-83dc2f13b72b','01a2c2ec-37e9-7427-b1f5-cf1bd4f338ed',4,1798566590,'#1','QD 10D 10H 7D','stand',NULL,'10D 7D',17,7,1,0,4,0,NULL,1);
INSERT INTO "rounds" VALUES(6,'fbc7b9a2-0f9a-4c85-a1ad-ae207f93b865','01a2c2ec-37e9-7427-b1f5-cf1bd4f338ed',5,1798566590,'#1','3D 2D 4H 9D JS','stand',NULL,'2D 9D JS',21,9,1,0,5,0,NULL,1);
INSERT INTO "rounds" VALUES(7,'1e82ddab-b330-4e18-9afc-6b685576c6cb','01a2c2ec-37e9-7427-b1f5-cf1bd4f338ed',6,1798566590,'#1','7H AS 8C KH','',NULL,'AS KH',21,10,1,0,6,0,NULL,1);
INSERT INTO "rounds" VALUES(8,'b59f8447-3a40-438a-b534-d1aec6a25f37','01a2c2ec-37e9-7427-b1f5-cf1bd4f338ed',7,1798566590,'#1','9H AS 6D QH','',NULL,'AS QH',21,10,1,0,7,0,NULL,1);
INSERT INTO "rounds" VALUES(9,'55a745f7-9db2-404a-995b-61b75bd8ad30','01a2c2ec-37e9-7427-b1f5-cf1bd4f338ed',8,1798566590,'#1','4C AC 6S 2C 5D','stand',NULL,'AC 2C 5D',18,2,1,0,8,0,NULL,1);
INSERT INTO "rounds" VALUES(10,'5d5e3204-9ea1-42b8-8502-aecb6efc7702','01a2c2ec-37e9-7427-b1f5-cf1bd4f338ed',9,1798566590,'#1','8H 5C 9D 2D 10H','stand',NULL,'5C 2D 10H',17,2,1,0,9,0,NULL,1);
INSERT INTO "rounds" VALUES(11,'a82771f8-9f3f-4b74-8593-caa9c4384b9d','01a2c2ec-37e9-7427-b1f5-cf1bd4f338ed',10,1798566590,'#1','3D 2H 5C 3H 8S 7S','stand',NULL,'2H 3H 8S 7S',20,3,1,0,10,0,NULL,1);
INSERT INTO "rounds" VALUES(12,'41e0bb10-25a9-4e50-ba1f-a8f7d2e5d16a','01a2c2ec-37e9-7427-b1f5-cf1bd4f338ed',11,1798566590,'#1','10H AH AD 6C','',NULL,'AH 6C',17,6,1,0,11,0,NULL,1);
INSERT INTO "rounds" VALUES(13,'71090a76-6fa0-4a0a-b59c-6a1b30528233','01a2c2ec-37e9-7427-b1f5-cf1bd4f338ed',12,1798566590,'#1','9S 10C 4C 8S','stand',NULL,'10C 8S',18,8,1,0,12,0,NULL,1);
INSERT INTO "rounds" VALUES(14,'6a3e6efe-a493-4825-abe4-5383c118d6e0','01a2c2ec-37e9-7427-b1f5-cf1bd4f338ed',13,1798566590,'#1','10C 5S 2C 9D 5H','stand',NULL,'5S 9D 5H',19,9,1,0,13,0,NULL,1);
INSERT INTO "rounds" VALUES(15,'ab6a2e0f-f64f-4362-aaaa-89ac3b5c6142','01a2c2ec-37e9-7427-b1f5-cf1bd4f338ed',14,1798566590,'#1','KC 8H AS AD','',NULL,'8H AD',19,1,1,0,14,0,NULL,1);
INSERT INTO "rounds" VALUES(16,'52d04096-ae0e-427c-8d4d-52dc731628ea','01a2c2ec-37e9-7427-b1f5-cf1bd4f338ed',15,1798566590,'#1','5C JC 7S 8D','stand',NULL,'JC 8D',18,8,1,0,15,0,NULL,1);
INSERT INTO "rounds" VALUES(17,'22d2b1eb-ffae-4e45-8c5d-7ec858756c83','01a2c2ec-37e9-7427-b1f5-cf1bd4f338ed',16,1798566590,'#1','JD 8H AS 10S','',NULL,'8H 10S',18,10,1,0,16,0,NULL,1);
INSERT INTO "rounds" VALUES(18,'561ae573-5198-4bfe-b602-107c0dd79bbc','01a2c2ec-37e9-7427-b1f5-cf1bd4f338ed',17,1798566590,'#1','10S 9H 4H AC','stand',NULL,'9H AC',20,1,1,0,17,0,NULL,1);
INSERT INTO "rounds" VALUES(19,'bd9499d2-0bc6-41fb-8b6d-2f797325e859','01a2c2ec-37e9-7427-b1f5-cf1bd4f338ed',18,1798566590,'#1','2C 10S 2H JD','stand',NULL,'10S JD',20,10,1,0,18,0,NULL,1);
INSERT INTO "rounds" VALUES(20,'ff6ec3ef-ade3-4773-96c6-ff0cc5720152','01a2c2ec-37e9-7427-b1f5-cf1bd4f338ed',19,1798566590,'#1','KS JD 6D 9D','stand',NULL,'JD 9D',19,9,1,0,19,0,NULL,1);
INSERT INTO "rounds" VALUES(21,'0b112748-5764-4acf-b63c-37a530861ef7','01a2c2ec-37e9-7427-b1f5-cf1bd4f338ed',20,1798566590,'#1','10D 9D 2H JC','stand',NULL,'9D JC',19,10,1,0,20,0,NULL,1);
INSERT INTO "rounds" VALUES(22,'eec6c82d-7f60-4487-a53a-cdb9531ec269','01a2c2ec-3cfc-7c12-9880-70fd88cd00ec',1,1798566591,'#1:5/1000','2H 6C 2S 9S 2S','stand',NULL,'6C 9S 2S',17,9,1,0,1,0,NULL,0);
INSERT INTO "rounds" VALUES(23,'b7ece2a3-c46e-4be0-b514-a481931bb953','01a2c2ec-3f04-7868-ba6a-1402a26a9257',1,1798566592,'#1','JC','stand',20,NULL,NULL,NULL,1,0,1,0,NULL,0);
INSERT INTO "rounds" VALUES(24,'252d9e17-9076-42cd-8ae6-47e772fe8498','01a2c2ec-3f04-7868-ba6a-1402a26a9257',2,1798566592,'#1','9S','stand',18,NULL,NULL,NULL,1,0,2,0,NULL,0);
INSERT INTO "rounds" VALUES(25,'82294727-0140-4d3b-b7a6-72b716af6db2','01a2c2ec-3f04-7868-ba6a-1402a26a9257',3,1798566592,'#1','5S','stand',19,NULL,NULL,NULL,1,0,3,0,NULL,0);
INSERT INTO "rounds" VALUES(26,'ecd4fb0f-c8cb-47c5-9248-725a26be975e','01a2c2ec-4a1e-75a7-b4b8-beeb61d51e99',1,1798566595,'#1','10S 9C 7H 8D','',NULL,'9C 8D',17,8,1,0,1,0,'',0);
CREATE TABLE sessions (
	id VARCHAR(36) NOT NULL, 
	game VARCHAR NOT NULL, 
	rules VARCHAR, 
	dealt VARCHAR NOT NULL, fixed_bet INTEGER, challenge VARCHAR, 
	CONSTRAINT pk_sessions PRIMARY KEY (id)
);
INSERT INTO "sessions" VALUES('01a2c2ec-35da-75aa-8187-6956cb28d72b','blackjack','decks=1,dealer=as-needed,soft17=stand,natural=1:1,double=no,das=no,hands=1,surrender=no,insurance=no,penetration=0,bets=no','stacked',NULL,NULL);
INSERT INTO "sessions" VALUES('01a2c2ec-37e9-7427-b1f5-cf1bd4f338ed','blackjack','decks=6,dealer=to-17,soft17=stand,natural=3:2,double=any,das=yes,hands=4,surrender=yes,insurance=yes,penetration=75,bets=no','challenge',NULL,'2026-12-29');
INSERT INTO "sessions" VALUES('01a2c2ec-3cfc-7c12-9880-70fd88cd00ec','blackjack','decks=6,dealer=to-17,soft17=stand,natural=3:2,double=any,das=yes,hands=4,surrender=yes,insurance=yes,penetration=75,bets=yes','random',5,NULL);
INSERT INTO "sessions" VALUES('01a2c2ec-3f04-7868-ba6a-1402a26a9257','kindof',NULL,'random',NULL,NULL);
INSERT INTO "sessions" VALUES('01a2c2ec-4a1e-75a7-b4b8-beeb61d51e99','blackjack','decks=1,dealer=as-needed,soft17=stand,natural=1:1,double=no,das=no,hands=1,surrender=no,insurance=no,penetration=0,bets=no','stacked',NULL,NULL);
CREATE UNIQUE INDEX ix_rounds_order ON rounds (played_at, session_id, number);
CREATE INDEX ix_hands_totals ON hands (player_id, game, outcome, reason, net);
CREATE INDEX ix_hands_seat ON hands (game, seat, played_at, round_id);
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
CREATE INDEX ix_rounds_unfinished ON rounds (id) WHERE undealt IS NOT NULL;
CREATE INDEX ix_hands_timeline ON hands (player_id, game, played_at, sitting, round_number, number, outcome, net, bet, assisted);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('players',2);
COMMIT;
