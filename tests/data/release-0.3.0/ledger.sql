BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0006');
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
INSERT INTO "answers" VALUES('01a2b181-0231-7e5a-99c2-6bb8998f4299',1,1798274351,'blackjack','decks=6,dealer=to-17,soft17=stand,natural=3:2,double=any,das=yes,hands=4,surrender=yes,insurance=yes,penetration=75,bets=yes','chart',NULL,'hard 12','10','9S 3S JH','stand','hit',0,157359,0);
INSERT INTO "answers" VALUES('01a2b181-023a-78b2-b4e0-04b36b861c73',1,1798274351,'blackjack','decks=6,dealer=to-17,soft17=stand,natural=3:2,double=any,das=yes,hands=4,surrender=yes,insurance=yes,penetration=75,bets=yes','chart',NULL,'hard 12','10','9H 3C JS','stand','hit',0,157359,1);
INSERT INTO "answers" VALUES('01a2b181-0241-7b31-999b-2b303b13688a',1,1798274351,'blackjack','decks=6,dealer=to-17,soft17=stand,natural=3:2,double=any,das=yes,hands=4,surrender=yes,insurance=yes,penetration=75,bets=yes','chart',NULL,'hard 12','10','9D 3D KD','stand','hit',0,157359,0);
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
	mistakes VARCHAR, 
	CONSTRAINT pk_grades PRIMARY KEY (round_id, seat, hand), 
	CONSTRAINT fk_grades_round_id FOREIGN KEY(round_id, seat, hand) REFERENCES hands (round_id, seat, number) ON DELETE CASCADE
)
 WITHOUT ROWID

;
INSERT INTO "grades" VALUES(1,1,1,1,1,0,0,0,10,1,1,1,0,26229675855,-330268037,125807767715,102783497569,43908658221,'["vegas",[1,[[2,10],["hit","stand","double","surrender"],7,0,0,false,false],"stand","hit",26229675855,false,"hard 12: stand against 4 to 6, otherwise hit"]]');
INSERT INTO "grades" VALUES(1,2,1,1,1,0,0,0,10,1,1,1,1,0,-330268037,125807767715,102783497569,43908658221,NULL);
INSERT INTO "grades" VALUES(2,1,1,1,1,0,0,0,-10,1,0,1,1,0,-330268037,125807767715,102783497569,43908658221,NULL);
INSERT INTO "grades" VALUES(2,2,1,1,1,0,0,0,-10,1,0,1,1,0,-330268037,125807767715,102783497569,43908658221,NULL);
INSERT INTO "grades" VALUES(3,1,1,1,1,0,0,0,-10,1,0,1,1,0,-330268037,125807767715,102783497569,43908658221,NULL);
INSERT INTO "grades" VALUES(3,2,1,1,1,0,0,0,-10,1,0,1,0,7707004780,-330268037,125807767715,102783497569,43908658221,'["vegas",[1,[[4,10],["hit","stand","double","surrender"],10,0,0,false,false],"stand","hit",7707004780,false,"hard 13 or 14: stand against 2 to 6, otherwise hit"]]');
INSERT INTO "grades" VALUES(4,1,1,1,1,0,1,0,10,1,1,1,0,75104775,-330268037,125807767715,102783497569,43908658221,'["vegas",[1,[[2,10],["hit","stand","double","surrender"],4,0,0,false,false],"stand","hit",75104775,true,""]]');
INSERT INTO "grades" VALUES(5,1,1,1,1,0,0,0,0,1,0,3,3,0,37650305133,38969229807,100000000000,45397494853,NULL);
INSERT INTO "grades" VALUES(6,1,1,1,1,0,0,0,0,1,0,2,2,0,19336486600,16812125465,100000000000,19943804603,NULL);
INSERT INTO "grades" VALUES(7,1,1,1,1,0,0,0,-10,1,0,2,1,16000000000,6508969450,7299938622,100000000000,7116287453,'[22,[1,[[1,11],["hit","stand"],0,0,0,false,false],"hit","stand",16000000000,false,"value 12: stop with target 20 to 22, otherwise deal more"]]');
INSERT INTO "grades" VALUES(8,1,1,1,1,0,0,0,-10,1,0,1,1,0,-330268037,125807767715,102783497569,43908658221,NULL);
INSERT INTO "grades" VALUES(9,1,1,1,1,0,0,0,0,1,0,2,2,0,-330268037,125807767715,102783497569,43908658221,NULL);
INSERT INTO "grades" VALUES(10,1,1,1,1,0,0,0,-10,2,1,3,3,0,-330268037,125807767715,102783497569,43908658221,NULL);
INSERT INTO "grades" VALUES(11,1,1,1,1,0,0,0,-10,1,0,1,1,0,-330268037,125807767715,102783497569,43908658221,NULL);
INSERT INTO "grades" VALUES(12,1,1,1,1,0,0,0,-10,1,0,1,1,0,-330268037,125807767715,102783497569,43908658221,NULL);
INSERT INTO "grades" VALUES(13,1,1,1,1,0,0,0,-5,1,0,1,1,0,-330268037,125807767715,102783497569,43908658221,NULL);
INSERT INTO "grades" VALUES(14,1,1,1,1,0,0,0,-10,1,0,1,1,0,-330268037,125807767715,102783497569,43908658221,NULL);
INSERT INTO "grades" VALUES(15,1,1,1,1,0,0,0,10,1,1,1,1,0,-330268037,125807767715,102783497569,43908658221,NULL);
INSERT INTO "grades" VALUES(16,1,1,1,1,0,0,0,-10,1,0,0,0,0,-330268037,125807767715,102783497569,43908658221,NULL);
INSERT INTO "grades" VALUES(17,1,1,1,1,0,0,0,20,2,2,1,1,0,-330268037,125807767715,102783497569,43908658221,NULL);
INSERT INTO "grades" VALUES(18,1,1,1,1,0,0,0,10,1,1,1,1,0,-330268037,125807767715,102783497569,43908658221,NULL);
INSERT INTO "grades" VALUES(19,1,1,1,1,0,0,0,10,1,1,3,3,0,-330268037,125807767715,102783497569,43908658221,NULL);
INSERT INTO "grades" VALUES(20,1,1,1,1,0,0,0,-10,1,0,1,1,0,-330268037,125807767715,102783497569,43908658221,NULL);
INSERT INTO "grades" VALUES(21,1,1,1,1,0,0,0,0,1,0,2,2,0,-330268037,125807767715,102783497569,43908658221,NULL);
INSERT INTO "grades" VALUES(22,1,1,1,1,0,0,0,0,1,0,1,1,0,-330268037,125807767715,102783497569,43908658221,NULL);
INSERT INTO "grades" VALUES(23,1,1,1,1,0,0,0,-5,1,0,1,1,0,-330268037,125807767715,102783497569,43908658221,NULL);
INSERT INTO "grades" VALUES(24,1,1,1,1,0,0,0,10,1,1,1,1,0,-330268037,125807767715,102783497569,43908658221,NULL);
INSERT INTO "grades" VALUES(25,1,1,1,1,0,0,0,10,1,1,1,1,0,-330268037,125807767715,102783497569,43908658221,NULL);
INSERT INTO "grades" VALUES(26,1,1,1,1,0,0,0,-10,1,0,1,1,0,-330268037,125807767715,102783497569,43908658221,NULL);
INSERT INTO "grades" VALUES(27,1,1,1,1,0,0,0,10,1,1,1,1,0,-330268037,125807767715,102783497569,43908658221,NULL);
INSERT INTO "grades" VALUES(28,1,1,1,1,0,0,0,-10,1,0,1,0,12000395471,-330268037,125807767715,102783497569,43908658221,'["vegas,bets=no",[1,[[3,10],["hit","stand","double","surrender"],10,0,0,false,false],"stand","hit",12000395471,false,"hard 13 or 14: stand against 2 to 6, otherwise hit"]]');
INSERT INTO "grades" VALUES(29,1,1,1,1,0,0,0,-10,1,0,1,0,36737200609,-330268037,125807767715,102783497569,43908658221,'["vegas,bets=no",[1,[[4,5],["hit","stand","double","surrender"],2,0,0,false,false],"stand","hit",36737200609,false,"hard 9: double against 3 to 6, otherwise hit"]]');
INSERT INTO "grades" VALUES(30,1,1,1,1,0,0,0,-10,1,0,1,0,47036449337,-330268037,125807767715,102783497569,43908658221,'["vegas,bets=no",[1,[[8,8],["hit","stand","double","split","surrender"],5,3,0,false,false],"stand","split",47036449337,false,"pair of 8s: always split"]]');
INSERT INTO "grades" VALUES(31,1,1,1,1,0,0,0,-10,1,0,1,1,0,-330268037,125807767715,102783497569,43908658221,NULL);
INSERT INTO "grades" VALUES(32,1,1,1,1,0,0,0,-10,1,0,1,0,23535928549,-330268037,125807767715,102783497569,43908658221,'["vegas,bets=no",[1,[[5,7],["hit","stand","double","surrender"],8,0,0,false,false],"stand","hit",23535928549,false,"hard 12: stand against 4 to 6, otherwise hit"]]');
INSERT INTO "grades" VALUES(33,1,1,1,1,0,0,0,-10,1,0,1,0,4250465927,-330268037,125807767715,102783497569,43908658221,'["vegas,bets=no",[1,[[6,10],["hit","stand","double","surrender"],9,0,0,false,false],"stand","surrender",4250465927,false,"hard 16: stand against 2 to 6, surrender against 9 to A, otherwise hit; with three or more cards, stand against 10"]]');
INSERT INTO "grades" VALUES(34,1,1,1,1,0,0,0,-10,1,0,1,1,0,-330268037,125807767715,102783497569,43908658221,NULL);
INSERT INTO "grades" VALUES(35,1,1,1,1,0,0,0,10,1,1,1,1,0,-330268037,125807767715,102783497569,43908658221,NULL);
INSERT INTO "grades" VALUES(36,1,1,1,1,0,0,0,-10,1,0,0,0,0,-330268037,125807767715,102783497569,43908658221,NULL);
INSERT INTO "grades" VALUES(37,1,1,1,1,0,0,0,-10,1,0,1,0,82806499305,-330268037,125807767715,102783497569,43908658221,'["vegas,bets=no",[1,[[1,1],["hit","stand","double","split","surrender"],6,3,0,false,false],"stand","split",82806499305,false,"pair of aces: always split"]]');
INSERT INTO "grades" VALUES(38,1,1,1,1,0,0,0,10,1,1,1,1,0,-330268037,125807767715,102783497569,43908658221,NULL);
INSERT INTO "grades" VALUES(39,1,1,1,1,0,0,0,-10,1,0,1,0,56458841271,-330268037,125807767715,102783497569,43908658221,'["vegas,bets=no",[1,[[3,7],["hit","stand","double","surrender"],10,0,0,false,false],"stand","hit",56458841271,false,"hard 10: double against 2 to 9, otherwise hit"]]');
INSERT INTO "grades" VALUES(40,1,1,1,1,0,0,0,10,1,1,1,0,18687033386,-330268037,125807767715,102783497569,43908658221,'["vegas,bets=no",[1,[[3,10],["hit","stand","double","surrender"],8,0,0,false,false],"stand","hit",18687033386,false,"hard 13 or 14: stand against 2 to 6, otherwise hit"]]');
INSERT INTO "grades" VALUES(41,1,1,1,1,0,0,0,-10,1,0,1,0,56883942075,-330268037,125807767715,102783497569,43908658221,'["vegas,bets=no",[1,[[4,6],["hit","stand","double","surrender"],10,0,0,false,false],"stand","hit",56883942075,false,"hard 10: double against 2 to 9, otherwise hit"]]');
INSERT INTO "grades" VALUES(42,1,1,1,1,0,0,0,0,1,0,1,1,0,-330268037,125807767715,102783497569,43908658221,NULL);
INSERT INTO "grades" VALUES(43,1,1,1,1,0,0,0,-10,1,0,1,0,4095443902,-330268037,125807767715,102783497569,43908658221,'["vegas,bets=no",[1,[[6,10],["hit","stand","double","surrender"],10,0,0,false,false],"stand","surrender",4095443902,false,"hard 16: stand against 2 to 6, surrender against 9 to A, otherwise hit; with three or more cards, stand against 10"]]');
INSERT INTO "grades" VALUES(44,1,1,1,1,0,0,0,-10,1,0,1,0,29963710526,-330268037,125807767715,102783497569,43908658221,'["vegas,bets=no",[1,[[1,3],["hit","stand","double","surrender"],3,0,0,false,false],"stand","hit",29963710526,false,"soft 13 or 14: double against 5 or 6, otherwise hit"]]');
INSERT INTO "grades" VALUES(45,1,1,1,1,0,0,0,10,1,1,1,1,0,-330268037,125807767715,102783497569,43908658221,NULL);
INSERT INTO "grades" VALUES(46,1,1,1,1,0,0,0,-10,1,0,1,1,0,-330268037,125807767715,102783497569,43908658221,NULL);
INSERT INTO "grades" VALUES(47,1,1,1,1,0,0,0,10,1,1,1,1,0,-330268037,125807767715,102783497569,43908658221,NULL);
INSERT INTO "grades" VALUES(48,1,1,1,1,0,0,0,-10,1,0,1,0,85803441707,-330268037,125807767715,102783497569,43908658221,'["vegas,bets=no",[1,[[2,9],["hit","stand","double","surrender"],8,0,0,false,false],"stand","double",85803441707,false,"hard 11: double against 2 to 10, otherwise hit"]]');
INSERT INTO "grades" VALUES(49,1,1,1,1,0,0,0,10,1,1,1,0,15260321568,-330268037,125807767715,102783497569,43908658221,'["vegas,bets=no",[1,[[6,7],["hit","stand","double","surrender"],9,0,0,false,false],"stand","hit",15260321568,false,"hard 13 or 14: stand against 2 to 6, otherwise hit"]]');
INSERT INTO "grades" VALUES(50,1,1,1,1,0,0,0,-10,1,0,1,0,39055740205,-330268037,125807767715,102783497569,43908658221,'["vegas,bets=no",[1,[[4,5],["hit","stand","double","surrender"],10,0,0,false,false],"stand","hit",39055740205,false,"hard 9: double against 3 to 6, otherwise hit"]]');
INSERT INTO "grades" VALUES(51,1,1,1,0,1,0,0,0,0,0,0,0,0,0,0,0,0,NULL);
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
INSERT INTO "hands" VALUES(1,1,1,1,'blackjack',1798274348,'KD 2D',12,'stand',250,NULL,250,'win','dealer bust','01a2b180-f67c-7fd9-93f4-a1bab4a9ffe8',1,1);
INSERT INTO "hands" VALUES(1,2,1,2,'blackjack',1798274348,'9D KC',19,'stand',250,NULL,250,'win','dealer bust','01a2b180-f67c-7fd9-93f4-a1bab4a9ffe8',1,0);
INSERT INTO "hands" VALUES(2,1,1,1,'blackjack',1798274348,'5C 10H',15,'stand',250,NULL,-250,'loss','lower total','01a2b180-f67c-7fd9-93f4-a1bab4a9ffe8',2,0);
INSERT INTO "hands" VALUES(2,2,1,2,'blackjack',1798274348,'6D JC',16,'stand',250,NULL,-250,'loss','lower total','01a2b180-f67c-7fd9-93f4-a1bab4a9ffe8',2,0);
INSERT INTO "hands" VALUES(3,1,1,1,'blackjack',1798274348,'QC 7D',17,'stand',250,NULL,-250,'loss','lower total','01a2b180-f67c-7fd9-93f4-a1bab4a9ffe8',3,0);
INSERT INTO "hands" VALUES(3,2,1,2,'blackjack',1798274348,'10D 4D',14,'stand',250,NULL,-250,'loss','lower total','01a2b180-f67c-7fd9-93f4-a1bab4a9ffe8',3,0);
INSERT INTO "hands" VALUES(4,1,1,1,'blackjack',1798274349,'10S 2H',12,'stand',10,NULL,10,'win','dealer bust','01a2b180-f97d-7fb1-9543-9eb27b2936ad',1,0);
INSERT INTO "hands" VALUES(5,1,1,1,'kindof',1798274349,'3D 6H 7D',16,'hit hit stand',NULL,NULL,0,'push','stopped short','01a2b180-fb91-76fc-9bb2-aa95c2d16553',1,0);
INSERT INTO "hands" VALUES(6,1,1,1,'kindof',1798274349,'4S AS',16,'hit stand',NULL,NULL,0,'push','stopped short','01a2b180-fb91-76fc-9bb2-aa95c2d16553',2,0);
INSERT INTO "hands" VALUES(7,1,1,1,'kindof',1798274349,'AH QS KC',23,'hit hit',NULL,NULL,-10,'loss','bust','01a2b180-fb91-76fc-9bb2-aa95c2d16553',3,0);
INSERT INTO "hands" VALUES(8,1,1,1,'blackjack',1798274352,'KH 3C 10C',23,'hit',NULL,NULL,NULL,'loss','bust','01a2b181-063c-77f5-893c-a720132f5d63',1,0);
INSERT INTO "hands" VALUES(9,1,1,1,'blackjack',1798274352,'5H 4H KS',19,'hit stand',NULL,NULL,NULL,'push','equal totals','01a2b181-063c-77f5-893c-a720132f5d63',2,0);
INSERT INTO "hands" VALUES(10,1,1,1,'blackjack',1798274352,'8H 3S 4D',15,'split double',NULL,NULL,NULL,'loss','lower total','01a2b181-063c-77f5-893c-a720132f5d63',3,0);
INSERT INTO "hands" VALUES(10,1,2,1,'blackjack',1798274352,'8D AC',19,'stand',NULL,NULL,NULL,'win','higher total','01a2b181-063c-77f5-893c-a720132f5d63',3,0);
INSERT INTO "hands" VALUES(11,1,1,1,'blackjack',1798274352,'10H 6D',16,'stand',NULL,NULL,NULL,'loss','lower total','01a2b181-063c-77f5-893c-a720132f5d63',4,0);
INSERT INTO "hands" VALUES(12,1,1,1,'blackjack',1798274352,'5D 7D JS',22,'hit',NULL,NULL,NULL,'loss','bust','01a2b181-063c-77f5-893c-a720132f5d63',5,0);
INSERT INTO "hands" VALUES(13,1,1,1,'blackjack',1798274352,'QD 6D',16,'surrender',NULL,NULL,NULL,'loss','surrender','01a2b181-063c-77f5-893c-a720132f5d63',6,0);
INSERT INTO "hands" VALUES(14,1,1,1,'blackjack',1798274352,'8S AC',19,'stand',NULL,NULL,NULL,'loss','lower total','01a2b181-063c-77f5-893c-a720132f5d63',7,0);
INSERT INTO "hands" VALUES(15,1,1,1,'blackjack',1798274352,'7C 9S',16,'stand',NULL,NULL,NULL,'win','dealer bust','01a2b181-063c-77f5-893c-a720132f5d63',8,0);
INSERT INTO "hands" VALUES(16,1,1,1,'blackjack',1798274352,'5C 8S',13,'',NULL,NULL,NULL,'loss','dealer natural','01a2b181-063c-77f5-893c-a720132f5d63',9,0);
INSERT INTO "hands" VALUES(17,1,1,1,'blackjack',1798274352,'AS JD',21,'split',NULL,NULL,NULL,'win','higher total','01a2b181-063c-77f5-893c-a720132f5d63',10,0);
INSERT INTO "hands" VALUES(17,1,2,1,'blackjack',1798274352,'AS JD',21,'',NULL,NULL,NULL,'win','higher total','01a2b181-063c-77f5-893c-a720132f5d63',10,0);
INSERT INTO "hands" VALUES(18,1,1,1,'blackjack',1798274352,'KD 7S',17,'stand',NULL,NULL,NULL,'win','dealer bust','01a2b181-063c-77f5-893c-a720132f5d63',11,0);
INSERT INTO "hands" VALUES(19,1,1,1,'blackjack',1798274352,'7C 3S 6C 4H',20,'hit hit stand',NULL,NULL,NULL,'win','higher total','01a2b181-063c-77f5-893c-a720132f5d63',12,0);
INSERT INTO "hands" VALUES(20,1,1,1,'blackjack',1798274352,'JS 3H 10D',23,'hit',NULL,NULL,NULL,'loss','bust','01a2b181-063c-77f5-893c-a720132f5d63',13,0);
INSERT INTO "hands" VALUES(21,1,1,1,'blackjack',1798274352,'6D 4C KC',20,'hit stand',NULL,NULL,NULL,'push','equal totals','01a2b181-063c-77f5-893c-a720132f5d63',14,0);
INSERT INTO "hands" VALUES(22,1,1,1,'blackjack',1798274352,'JS 8S',18,'stand',NULL,NULL,NULL,'push','equal totals','01a2b181-063c-77f5-893c-a720132f5d63',15,0);
INSERT INTO "hands" VALUES(23,1,1,1,'blackjack',1798274352,'QC 6S',16,'surrender',NULL,NULL,NULL,'loss','surrender','01a2b181-063c-77f5-893c-a720132f5d63',16,0);
INSERT INTO "hands" VALUES(24,1,1,1,'blackjack',1798274352,'3C AH 7D',21,'hit',NULL,NULL,NULL,'win','dealer bust','01a2b181-063c-77f5-893c-a720132f5d63',17,0);
INSERT INTO "hands" VALUES(25,1,1,1,'blackjack',1798274352,'JD JH',20,'stand',NULL,NULL,NULL,'win','higher total','01a2b181-063c-77f5-893c-a720132f5d63',18,0);
INSERT INTO "hands" VALUES(26,1,1,1,'blackjack',1798274352,'6D JC',16,'stand',NULL,NULL,NULL,'loss','lower total','01a2b181-063c-77f5-893c-a720132f5d63',19,0);
INSERT INTO "hands" VALUES(27,1,1,1,'blackjack',1798274352,'QD JH',20,'stand',NULL,NULL,NULL,'win','dealer bust','01a2b181-063c-77f5-893c-a720132f5d63',20,0);
INSERT INTO "hands" VALUES(28,1,1,3,'blackjack',1798274355,'KH 3C',13,'stand',NULL,NULL,NULL,'loss','lower total','01a2b181-0fe7-7ba0-a308-acb5bab4af93',1,0);
INSERT INTO "hands" VALUES(29,1,1,3,'blackjack',1798274355,'5H 4H',9,'stand',NULL,NULL,NULL,'loss','lower total','01a2b181-0fe7-7ba0-a308-acb5bab4af93',2,0);
INSERT INTO "hands" VALUES(30,1,1,3,'blackjack',1798274355,'8H 8D',16,'stand',NULL,NULL,NULL,'loss','lower total','01a2b181-0fe7-7ba0-a308-acb5bab4af93',3,0);
INSERT INTO "hands" VALUES(31,1,1,3,'blackjack',1798274355,'10H 6D',16,'stand',NULL,NULL,NULL,'loss','lower total','01a2b181-0fe7-7ba0-a308-acb5bab4af93',4,0);
INSERT INTO "hands" VALUES(32,1,1,3,'blackjack',1798274355,'5D 7D',12,'stand',NULL,NULL,NULL,'loss','lower total','01a2b181-0fe7-7ba0-a308-acb5bab4af93',5,0);
INSERT INTO "hands" VALUES(33,1,1,3,'blackjack',1798274355,'QD 6D',16,'stand',NULL,NULL,NULL,'loss','lower total','01a2b181-0fe7-7ba0-a308-acb5bab4af93',6,0);
INSERT INTO "hands" VALUES(34,1,1,3,'blackjack',1798274355,'8S AC',19,'stand',NULL,NULL,NULL,'loss','lower total','01a2b181-0fe7-7ba0-a308-acb5bab4af93',7,0);
INSERT INTO "hands" VALUES(35,1,1,3,'blackjack',1798274355,'7C 9S',16,'stand',NULL,NULL,NULL,'win','dealer bust','01a2b181-0fe7-7ba0-a308-acb5bab4af93',8,0);
INSERT INTO "hands" VALUES(36,1,1,3,'blackjack',1798274355,'5C 8S',13,'',NULL,NULL,NULL,'loss','dealer natural','01a2b181-0fe7-7ba0-a308-acb5bab4af93',9,0);
INSERT INTO "hands" VALUES(37,1,1,3,'blackjack',1798274355,'AS AS',12,'stand',NULL,NULL,NULL,'loss','lower total','01a2b181-0fe7-7ba0-a308-acb5bab4af93',10,0);
INSERT INTO "hands" VALUES(38,1,1,3,'blackjack',1798274355,'KD 7S',17,'stand',NULL,NULL,NULL,'win','dealer bust','01a2b181-0fe7-7ba0-a308-acb5bab4af93',11,0);
INSERT INTO "hands" VALUES(39,1,1,3,'blackjack',1798274355,'7C 3S',10,'stand',NULL,NULL,NULL,'loss','lower total','01a2b181-0fe7-7ba0-a308-acb5bab4af93',12,0);
INSERT INTO "hands" VALUES(40,1,1,3,'blackjack',1798274355,'JS 3H',13,'stand',NULL,NULL,NULL,'win','dealer bust','01a2b181-0fe7-7ba0-a308-acb5bab4af93',13,0);
INSERT INTO "hands" VALUES(41,1,1,3,'blackjack',1798274355,'6D 4C',10,'stand',NULL,NULL,NULL,'loss','lower total','01a2b181-0fe7-7ba0-a308-acb5bab4af93',14,0);
INSERT INTO "hands" VALUES(42,1,1,3,'blackjack',1798274355,'JS 8S',18,'stand',NULL,NULL,NULL,'push','equal totals','01a2b181-0fe7-7ba0-a308-acb5bab4af93',15,0);
INSERT INTO "hands" VALUES(43,1,1,3,'blackjack',1798274355,'QC 6S',16,'stand',NULL,NULL,NULL,'loss','lower total','01a2b181-0fe7-7ba0-a308-acb5bab4af93',16,0);
INSERT INTO "hands" VALUES(44,1,1,3,'blackjack',1798274355,'3C AH',14,'stand',NULL,NULL,NULL,'loss','lower total','01a2b181-0fe7-7ba0-a308-acb5bab4af93',17,0);
INSERT INTO "hands" VALUES(45,1,1,3,'blackjack',1798274355,'JD JH',20,'stand',NULL,NULL,NULL,'win','higher total','01a2b181-0fe7-7ba0-a308-acb5bab4af93',18,0);
INSERT INTO "hands" VALUES(46,1,1,3,'blackjack',1798274355,'6D JC',16,'stand',NULL,NULL,NULL,'loss','lower total','01a2b181-0fe7-7ba0-a308-acb5bab4af93',19,0);
INSERT INTO "hands" VALUES(47,1,1,3,'blackjack',1798274355,'QD JH',20,'stand',NULL,NULL,NULL,'win','dealer bust','01a2b181-0fe7-7ba0-a308-acb5bab4af93',20,0);
INSERT INTO "hands" VALUES(48,1,1,2,'blackjack',1798274360,'9D 2H',11,'stand',NULL,NULL,NULL,'loss','lower total','01a2b181-2423-7097-8031-005a0685a984',1,0);
INSERT INTO "hands" VALUES(49,1,1,2,'blackjack',1798274360,'6S 7S',13,'stand',NULL,NULL,NULL,'win','dealer bust','01a2b181-2423-7097-8031-005a0685a984',2,0);
INSERT INTO "hands" VALUES(50,1,1,2,'blackjack',1798274360,'4C 5C',9,'stand',NULL,NULL,NULL,'loss','lower total','01a2b181-2423-7097-8031-005a0685a984',3,0);
INSERT INTO "hands" VALUES(51,1,1,2,'blackjack',1798274360,'QS 10S',20,'',NULL,NULL,NULL,'abandoned','unfinished','01a2b181-2423-7097-8031-005a0685a984',4,0);
CREATE TABLE players (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	name VARCHAR NOT NULL, 
	"key" VARCHAR NOT NULL, 
	CONSTRAINT uq_players_key UNIQUE ("key")
);
INSERT INTO "players" VALUES(1,'Zoë','zoë');
INSERT INTO "players" VALUES(2,'=bo','=bo');
INSERT INTO "players" VALUES(3,'O''Brien','o''brien');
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
INSERT INTO "rounds" VALUES(1,'f512ac0f-237a-402e-9d48-1a6e36c3d88c','01a2b180-f67c-7fd9-93f4-a1bab4a9ffe8',1,1798274348,'#1:25/1000 #2:25/1000','KD 9D 5H 2D KC 7H QC','stand stand',NULL,'5H 7H QC',22,7,2,0,1,0,NULL,0);
INSERT INTO "rounds" VALUES(2,'97c96772-5710-4193-b25a-13b872f27354','01a2b180-f67c-7fd9-93f4-a1bab4a9ffe8',2,1798274348,'#1:25/1025 #2:25/1025','5C 6D 5D 10H JC 4D 5H 5H','stand stand',NULL,'5D 4D 5H 5H',19,4,2,0,1,7,NULL,0);
INSERT INTO "rounds" VALUES(3,'097f5646-dcda-4043-b196-92166b457cff','01a2b180-f67c-7fd9-93f4-a1bab4a9ffe8',3,1798274348,'#1:25/1000 #2:25/1000','QC 10D JS 7D 4D JS','stand stand',NULL,'JS JS',20,10,2,0,1,15,NULL,0);
INSERT INTO "rounds" VALUES(4,'4f5b120a-eb16-471c-af40-71c72c1f3d71','01a2b180-f97d-7fb1-9543-9eb27b2936ad',1,1798274349,'#1:1/1000','10S 9C 2H 4D 9H','stand',NULL,'9C 4D 9H',22,4,1,0,1,0,NULL,0);
INSERT INTO "rounds" VALUES(5,'7d3dc8dd-0477-46fa-af21-d3135a62bccf','01a2b180-fb91-76fc-9bb2-aa95c2d16553',1,1798274349,'#1','3D 6H 7D','hit hit stand',18,NULL,NULL,NULL,1,0,1,0,NULL,0);
INSERT INTO "rounds" VALUES(6,'4080c42f-3399-4e10-9a32-8ac400e01de0','01a2b180-fb91-76fc-9bb2-aa95c2d16553',2,1798274349,'#1','4S AS','hit stand',20,NULL,NULL,NULL,1,0,2,0,NULL,0);
INSERT INTO "rounds" VALUES(7,'36e8fb2a-3f0d-45a5-8646-a562e16073b0','01a2b180-fb91-76fc-9bb2-aa95c2d16553',3,1798274349,'#1','AH QS KC','hit hit',22,NULL,NULL,NULL,1,0,3,0,NULL,0);
INSERT INTO "rounds" VALUES(8,'f200cad0-db24-456c-8267-90589c0e92c9','01a2b181-063c-77f5-893c-a720132f5d63',1,1798274352,'#1','KH 10C 3C 10H 10C','hit',NULL,'10C 10H',20,10,1,0,1,0,NULL,1);
INSERT INTO "rounds" VALUES(9,'aea7aa8a-9834-46f7-887d-4f59e16a0734','01a2b181-063c-77f5-893c-a720132f5d63',2,1798274352,'#1','5H 8D 4H 2H KS 6S 3H','hit stand',NULL,'8D 2H 6S 3H',19,2,1,0,2,0,NULL,1);
INSERT INTO "rounds" VALUES(10,'38560033-a5e4-49d9-9456-922b044e3f01','01a2b181-063c-77f5-893c-a720132f5d63',3,1798274352,'#1','8H 6S 8D 5S 3S 4D AC 6D','split double stand',NULL,'6S 5S 6D',17,5,2,0,3,0,NULL,1);
INSERT INTO "rounds" VALUES(11,'8d633f05-2694-40ae-938f-1a96e4885df9','01a2b181-063c-77f5-893c-a720132f5d63',4,1798274352,'#1','10H 10S 6D 3H 4S','stand',NULL,'10S 3H 4S',17,3,1,0,4,0,NULL,1);
INSERT INTO "rounds" VALUES(12,'f7855cd7-591c-4172-b867-67f69eb5960d','01a2b181-063c-77f5-893c-a720132f5d63',5,1798274352,'#1','5D 3C 7D 8D JS','hit',NULL,'3C 8D',11,8,1,0,5,0,NULL,1);
INSERT INTO "rounds" VALUES(13,'1efe3848-fe7d-4722-b749-e34208253171','01a2b181-063c-77f5-893c-a720132f5d63',6,1798274352,'#1','QD 8H 6D 9H','surrender',NULL,'8H 9H',17,9,1,0,6,0,NULL,1);
INSERT INTO "rounds" VALUES(14,'cd15da16-672d-4136-9c53-cf367707b18e','01a2b181-063c-77f5-893c-a720132f5d63',7,1798274352,'#1','8S 5D AC QC 5H','stand',NULL,'5D QC 5H',20,10,1,0,7,0,NULL,1);
INSERT INTO "rounds" VALUES(15,'6cd633c9-5809-4d43-bb2b-889cf79adfbd','01a2b181-063c-77f5-893c-a720132f5d63',8,1798274352,'#1','7C JD 9S 2H AH KC','stand',NULL,'JD 2H AH KC',23,2,1,0,8,0,NULL,1);
INSERT INTO "rounds" VALUES(16,'33037119-1f7e-4af8-a146-d0bd62719c5f','01a2b181-063c-77f5-893c-a720132f5d63',9,1798274352,'#1','5C 10H 8S AH','',NULL,'10H AH',21,1,1,0,9,0,NULL,1);
INSERT INTO "rounds" VALUES(17,'7882ff08-b3f2-4767-8b45-d7141524a100','01a2b181-063c-77f5-893c-a720132f5d63',10,1798274352,'#1','AS 3C AS 6H JD JD AH','split',NULL,'3C 6H AH',20,6,2,0,10,0,NULL,1);
INSERT INTO "rounds" VALUES(18,'ed9f8d5d-edeb-46ac-a8dd-ce8eb74d0a34','01a2b181-063c-77f5-893c-a720132f5d63',11,1798274352,'#1','KD 7C 7S 6H JH','stand',NULL,'7C 6H JH',23,6,1,0,11,0,NULL,1);
INSERT INTO "rounds" VALUES(19,'a70aa18e-4ac3-475a-9a25-0fe85b9683dd','01a2b181-063c-77f5-893c-a720132f5d63',12,1798274352,'#1','7C 4D 3S JC 6C 4H AD 3C','hit hit stand',NULL,'4D JC AD 3C',18,10,1,0,12,0,NULL,1);
INSERT INTO "rounds" VALUES(20,'e7b983dd-34e5-47ed-9fa3-9155fc9eaf34','01a2b181-063c-77f5-893c-a720132f5d63',13,1798274352,'#1','JS 5D 3H 8C 10D','hit',NULL,'5D 8C',13,8,1,0,13,0,NULL,1);
INSERT INTO "rounds" VALUES(21,'1506a854-02a6-4ed0-beee-f90e26168c86','01a2b181-063c-77f5-893c-a720132f5d63',14,1798274352,'#1','6D JC 4C KH KC','hit stand',NULL,'JC KH',20,10,1,0,14,0,NULL,1);
INSERT INTO "rounds" VALUES(22,'2220d81c-0c6e-4be5-8e43-3517d081a3c3','01a2b181-063c-77f5-893c-a720132f5d63',15,1798274352,'#1','JS 2H 8S 10H 6D','stand',NULL,'2H 10H 6D',18,10,1,0,15,0,NULL,1);
INSERT INTO "rounds" VALUES(23,'1e7da764-eac6-4f3c-99dc-d806079687e5','01a2b181-063c-77f5-893c-a720132f5d63',16,1798274352,'#1','QC JS 6S 10D','surrender',NULL,'JS 10D',20,10,1,0,16,0,NULL,1);
INSERT INTO "rounds" VALUES(24,'92fc2496-cad8-4f12-b134-40dd3c1046cc','01a2b181-063c-77f5-893c-a720132f5d63',17,1798274352,'#1','3C 8C AH 3D 7D 5S KH','hit',NULL,'8C 3D 5S KH',26,3,1,0,17,0,NULL,1);
INSERT INTO "rounds" VALUES(25,'e1071e19-f323-494d-9852-34e84f9e66e2','01a2b181-063c-77f5-893c-a720132f5d63',18,1798274352,'#1','JD 9S JH 3C 7D','stand',NULL,'9S 3C 7D',19,3,1,0,18,0,NULL,1);
INSERT INTO "rounds" VALUES(26,'99c0de37-80e7-49f6-b401-f2bd177353ae','01a2b181-063c-77f5-893c-a720132f5d63',19,1798274352,'#1','6D 2C JC 5H 3D 2S 3C 2C','stand',NULL,'2C 5H 3D 2S 3C 2C',17,5,1,0,19,0,NULL,1);
INSERT INTO "rounds" VALUES(27,'320232be-cad9-46b3-bda4-f9d5368b9355','01a2b181-063c-77f5-893c-a720132f5d63',20,1798274352,'#1','QD 6D JH 10S KD','stand',NULL,'6D 10S KD',26,10,1,0,20,0,NULL,1);
INSERT INTO "rounds" VALUES(28,'f9ea34fe-1bf7-40ec-9948-8e73288b7425','01a2b181-0fe7-7ba0-a308-acb5bab4af93',1,1798274355,'#1','KH 10C 3C 10H','stand',NULL,'10C 10H',20,10,1,0,1,0,NULL,0);
INSERT INTO "rounds" VALUES(29,'fc41ab0f-ef10-4e1d-8615-a744e0ddbdd0','01a2b181-0fe7-7ba0-a308-acb5bab4af93',2,1798274355,'#1','5H 8D 4H 2H KS','stand',NULL,'8D 2H KS',20,2,1,0,2,0,NULL,0);
INSERT INTO "rounds" VALUES(30,'60358e6f-7eed-4218-a60f-e28a956c72f0','01a2b181-0fe7-7ba0-a308-acb5bab4af93',3,1798274355,'#1','8H 6S 8D 5S 3S 4D','stand',NULL,'6S 5S 3S 4D',18,5,1,0,3,0,NULL,0);
INSERT INTO "rounds" VALUES(31,'4092bb69-59e6-4536-98b0-2057ac5396d6','01a2b181-0fe7-7ba0-a308-acb5bab4af93',4,1798274355,'#1','10H 10S 6D 3H 4S','stand',NULL,'10S 3H 4S',17,3,1,0,4,0,NULL,0);
INSERT INTO "rounds" VALUES(32,'8da8c847-8bd7-44c9-a982-6210036035e6','01a2b181-0fe7-7ba0-a308-acb5bab4af93',5,1798274355,'#1','5D 3C 7D 8D JS','stand',NULL,'3C 8D JS',21,8,1,0,5,0,NULL,0);
INSERT INTO "rounds" VALUES(33,'5d1d65b0-0628-4ab9-a93c-6b3ea853cef7','01a2b181-0fe7-7ba0-a308-acb5bab4af93',6,1798274355,'#1','QD 8H 6D 9H','stand',NULL,'8H 9H',17,9,1,0,6,0,NULL,0);
INSERT INTO "rounds" VALUES(34,'8905a51b-73da-4c7d-9cd5-eb69288377ca','01a2b181-0fe7-7ba0-a308-acb5bab4af93',7,1798274355,'#1','8S 5D AC QC 5H','stand',NULL,'5D QC 5H',20,10,1,0,7,0,NULL,0);
INSERT INTO "rounds" VALUES(35,'3574e2dc-396e-4d17-92be-51078c31e08d','01a2b181-0fe7-7ba0-a308-acb5bab4af93',8,1798274355,'#1','7C JD 9S 2H AH KC','stand',NULL,'JD 2H AH KC',23,2,1,0,8,0,NULL,0);
INSERT INTO "rounds" VALUES(36,'a9ca6ede-3aea-493b-adf0-475699a7ea89','01a2b181-0fe7-7ba0-a308-acb5bab4af93',9,1798274355,'#1','5C 10H 8S AH','',NULL,'10H AH',21,1,1,0,9,0,NULL,0);
INSERT INTO "rounds" VALUES(37,'3f0d987c-75c9-47ea-8f51-26d5998db538','01a2b181-0fe7-7ba0-a308-acb5bab4af93',10,1798274355,'#1','AS 3C AS 6H JD','stand',NULL,'3C 6H JD',19,6,1,0,10,0,NULL,0);
INSERT INTO "rounds" VALUES(38,'719b9795-ff8e-413f-869c-c72c4441d11d','01a2b181-0fe7-7ba0-a308-acb5bab4af93',11,1798274355,'#1','KD 7C 7S 6H JH','stand',NULL,'7C 6H JH',23,6,1,0,11,0,NULL,0);
INSERT INTO "rounds" VALUES(39,'0a94e75c-7f0f-4a16-b706-0873ec0f7d9f','01a2b181-0fe7-7ba0-a308-acb5bab4af93',12,1798274355,'#1','7C 4D 3S JC 6C','stand',NULL,'4D JC 6C',20,10,1,0,12,0,NULL,0);
INSERT INTO "rounds" VALUES(40,'7ace0242-1ba7-448a-a35a-9b24edced1c2','01a2b181-0fe7-7ba0-a308-acb5bab4af93',13,1798274355,'#1','JS 5D 3H 8C 10D','stand',NULL,'5D 8C 10D',23,8,1,0,13,0,NULL,0);
INSERT INTO "rounds" VALUES(41,'dab13b36-3750-49b3-9af9-cc458ec93cbf','01a2b181-0fe7-7ba0-a308-acb5bab4af93',14,1798274355,'#1','6D JC 4C KH','stand',NULL,'JC KH',20,10,1,0,14,0,NULL,0);
INSERT INTO "rounds" VALUES(42,'7cb56648-caa3-4031-b55a-fde59988150c','01a2b181-0fe7-7ba0-a308-acb5bab4af93',15,1798274355,'#1','JS 2H 8S 10H 6D','stand',NULL,'2H 10H 6D',18,10,1,0,15,0,NULL,0);
INSERT INTO "rounds" VALUES(43,'7d87584a-9f50-437a-818d-72646edffbab','01a2b181-0fe7-7ba0-a308-acb5bab4af93',16,1798274355,'#1','QC JS 6S 10D','stand',NULL,'JS 10D',20,10,1,0,16,0,NULL,0);
INSERT INTO "rounds" VALUES(44,'820fa871-5494-4cef-a91f-a23584ebb43e','01a2b181-0fe7-7ba0-a308-acb5bab4af93',17,1798274355,'#1','3C 8C AH 3D 7D','stand',NULL,'8C 3D 7D',18,3,1,0,17,0,NULL,0);
INSERT INTO "rounds" VALUES(45,'e58fbc17-0a42-4453-a1ff-d8f32dac2871','01a2b181-0fe7-7ba0-a308-acb5bab4af93',18,1798274355,'#1','JD 9S JH 3C 7D','stand',NULL,'9S 3C 7D',19,3,1,0,18,0,NULL,0);
INSERT INTO "rounds" VALUES(46,'c4d1b74a-efbe-4de4-9701-06ba01a5812a','01a2b181-0fe7-7ba0-a308-acb5bab4af93',19,1798274355,'#1','6D 2C JC 5H 3D 2S 3C 2C','stand',NULL,'2C 5H 3D 2S 3C 2C',17,5,1,0,19,0,NULL,0);
INSERT INTO "rounds" VALUES(47,'3f59844c-e88b-4be9-9e43-af9c017477b4','01a2b181-0fe7-7ba0-a308-acb5bab4af93',20,1798274355,'#1','QD 6D JH 10S KD','stand',NULL,'6D 10S KD',26,10,1,0,20,0,NULL,0);
INSERT INTO "rounds" VALUES(48,'54b3e6ba-ef09-45b7-9e15-ee477749e686','01a2b181-2423-7097-8031-005a0685a984',1,1798274360,'#1','9D 10C 2H 8D','stand',NULL,'10C 8D',18,8,1,0,1,0,NULL,1);
INSERT INTO "rounds" VALUES(49,'429cde0e-33e5-4d1b-b5e7-bf54129ffa5b','01a2b181-2423-7097-8031-005a0685a984',2,1798274360,'#1','6S 5H 7S 9C 10H','stand',NULL,'5H 9C 10H',24,9,1,0,2,0,NULL,1);
INSERT INTO "rounds" VALUES(50,'a76d2124-7880-4826-bf55-d9a722606536','01a2b181-2423-7097-8031-005a0685a984',3,1798274360,'#1','4C QH 5C QH','stand',NULL,'QH QH',20,10,1,0,3,0,NULL,1);
INSERT INTO "rounds" VALUES(51,'3887ee6c-c351-40df-8eaf-57a39e588097','01a2b181-2423-7097-8031-005a0685a984',4,1798274360,'#1','QS 2D 10S QD','',NULL,'2D QD',12,10,1,0,4,0,'4D 6H 6D 5H KD 4H 9D JC 8S AD 2S KS 8C 10C QS 6C QC AS 5D 10H QD 5C KH 3C AH 9H JD 10C 6D 9C',1);
CREATE TABLE sessions (
	id VARCHAR(36) NOT NULL, 
	game VARCHAR NOT NULL, 
	rules VARCHAR, 
	dealt VARCHAR NOT NULL, fixed_bet INTEGER, challenge VARCHAR, 
	CONSTRAINT pk_sessions PRIMARY KEY (id)
);
INSERT INTO "sessions" VALUES('01a2b180-f67c-7fd9-93f4-a1bab4a9ffe8','blackjack','decks=6,dealer=to-17,soft17=stand,natural=3:2,double=any,das=yes,hands=4,surrender=yes,insurance=yes,penetration=75,bets=yes','seeded',25,NULL);
INSERT INTO "sessions" VALUES('01a2b180-f97d-7fb1-9543-9eb27b2936ad','blackjack','decks=6,dealer=to-17,soft17=stand,natural=3:2,double=any,das=yes,hands=4,surrender=yes,insurance=yes,penetration=75,bets=yes','stacked',1,NULL);
INSERT INTO "sessions" VALUES('01a2b180-fb91-76fc-9bb2-aa95c2d16553','kindof',NULL,'seeded',NULL,NULL);
INSERT INTO "sessions" VALUES('01a2b181-063c-77f5-893c-a720132f5d63','blackjack','decks=6,dealer=to-17,soft17=stand,natural=3:2,double=any,das=yes,hands=4,surrender=yes,insurance=yes,penetration=75,bets=no','challenge',NULL,'2026-12-25');
INSERT INTO "sessions" VALUES('01a2b181-0fe7-7ba0-a308-acb5bab4af93','blackjack','decks=6,dealer=to-17,soft17=stand,natural=3:2,double=any,das=yes,hands=4,surrender=yes,insurance=yes,penetration=75,bets=no','challenge',NULL,'2026-12-25');
INSERT INTO "sessions" VALUES('01a2b181-2423-7097-8031-005a0685a984','blackjack','decks=6,dealer=to-17,soft17=stand,natural=3:2,double=any,das=yes,hands=4,surrender=yes,insurance=yes,penetration=75,bets=no','challenge',NULL,'friday');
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
INSERT INTO "sqlite_sequence" VALUES('players',3);
COMMIT;
