import type { ExternalCall } from "../graph/types.js";

/** Patterns for the names of calls that leave the project, as `ExternalCall` spells them. */
const PATTERNS = {
  security:
    /^(jsonwebtoken|jose|jwt|bcrypt(js)?|argon2|passlib|hmac|secrets|itsdangerous|cryptography|passport|crypto\/(hmac|rsa|ecdsa|ed25519|aes|cipher|subtle|tls|x509)|golang\.org\/x\/(crypto|oauth2)|[\w./-]*golang-jwt)\b|\.(createHmac|create(De)?[cC]ipheriv|timingSafeEqual|scrypt(Sync)?|pbkdf2(Sync|_hmac)?|subtle\.(sign|verify|encrypt|decrypt)|(check|make|set)_password|(check|generate)_password_hash|has_perms?|authenticate)$/,
  money: /^(stripe|braintree|paypal|adyen|dinero\.js|currency\.js|moneyed|[\w./-]*stripe-go)\b/,
  databaseWrite:
    /\.(save|bulk_(create|update)|(get|update)_or_create|objects\.(\w+\.)*(create|update|delete)|session\.(add|add_all|delete|merge|commit)|executemany|executescript|(insert|update|delete|replace)(One|Many|_one|_many)|createMany|upsert|bulkCreate|find\w+And(Update|Delete|Remove)|insertInto|deleteFrom|\$?executeRaw|\$transaction|ExecContext|Commit)$|^(@prisma\/client|typeorm|sequelize|mongoose|knex|drizzle-orm|gorm\.io|database\/sql)\b.*\.([cC]reate|insert|[uU]pdates?|[dD]elete|destroy|remove|Save|Exec)$/,
  database:
    /^(@prisma\/client|typeorm|sequelize|mongoose|mongodb|knex|drizzle-orm|kysely|pg|mysql2?|better-sqlite3|node:sqlite|sqlite3|ioredis|redis|sqlalchemy|psycopg2?|asyncpg|pymongo|gorm\.io|database\/sql|[\w./-]*\/(sqlx|pgx))\b|\.objects\.\w+/,
  fileWrite:
    /^(node:)?fs(\/promises|-extra)?\.(promises\.)?(writeFile|appendFile|rm|rmdir|unlink|rename|truncate|copyFile|cp|chmod|remove|outputFile|createWriteStream)(Sync)?$|^os\.(remove|unlink|rename|replace|rmdir|chmod|Remove|RemoveAll|Rename|WriteFile|Create|Truncate|Chmod)$|^shutil\.(rmtree|move|copy\w*)$|\.(write_text|write_bytes)$/,
  network:
    /^(globalThis\.|window\.)?fetch$|^(axios|got|ky|undici|node-fetch|superagent|requests|httpx|aiohttp|urllib\.request|urllib3)((\.default)?|(\.\w+)*\.(get|post|put|patch|delete|request|send|stream|fetch|urlopen|urlretrieve|open))$|^(nodemailer|smtplib|imaplib|poplib|boto3|@aws-sdk\/[\w-]+|net\/smtp)(\.|$)|^(node:)?https?\.(request|get)$|^net\/http\.(Get|Post|PostForm|Head|NewRequest\w*|Client\.Do)$|^net\.(Dial|Listen)\w*$/,
  process:
    /^((node:)?child_process|execa|subprocess)(\.|$)|^os\/exec\.Command\w*$|^os\.(system|popen|exec\w+)$|^syscall\.Exec$/,
  environment: /^os\.(getenv|environ\.\w+|Getenv|LookupEnv)$|^(dotenv|configparser|[\w./-]*spf13\/viper)\b/,
  concurrency:
    /^(threading|multiprocessing|concurrent\.futures|node:worker_threads|bullmq|p-retry|p-queue|p-limit|tenacity|golang\.org\/x\/sync)\b|^asyncio\.(gather|create_task|wait\w*|Lock|Queue|Semaphore)|^Promise\.(race|any)$|^setInterval$|^sync\.(WaitGroup|Cond)\b/,
} satisfies Record<string, RegExp>;

export type Effect = keyof typeof PATTERNS;
export type Effects = Partial<Record<Effect, ExternalCall>>;

/** Making or recognising a library's error does nothing. */
const ABOUT_ERRORS = /(Error|Exception|Expired)$/;

const ALL_EFFECTS = Object.keys(PATTERNS) as Effect[];

/** It needs a database or a server, or a stand-in for one. */
export function touchesData(effects: Effects): boolean {
  return Boolean(effects.database ?? effects.databaseWrite ?? effects.network);
}

/** Sorts calls by what they do. The same few names recur, so each is matched once. */
export function effectFinder(): (calls: ExternalCall[]) => Effects {
  const known = new Map<string, Effect[]>();
  const classify = (name: string): Effect[] =>
    ABOUT_ERRORS.test(name) ? [] : ALL_EFFECTS.filter((effect) => PATTERNS[effect].test(name));
  return (calls) => {
    const effects: Effects = {};
    for (const call of calls) {
      for (const effect of known.getOrInsertComputed(call.name, classify)) effects[effect] ??= call;
    }
    return effects;
  };
}
