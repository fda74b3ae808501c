/** The permissions that a Rocket.Chat account needs, by what an operation's id contains. */

const ALWAYS = ["create-personal-access-tokens", "view-outside-room"];
const ROOM = "(channels|groups)";

/** In a pattern, `_` stands for any separator. */
const NEEDS: [pattern: string, ...permissions: string[]][] = [
  ["channels_", "view-c-room", "view-joined-room"],
  ["groups_", "view-p-room", "view-joined-room"],
  ["(im|dm)_", "view-d-room", "view-joined-room"],
  ["rooms_", "view-c-room", "view-p-room", "view-joined-room"],
  ["users_", "view-full-other-user-info"],
  ["channels_create", "create-c"],
  ["groups_create", "create-p"],
  ["(im|dm)_(create|open)", "create-d"],
  [
    `${ROOM}_(rename|set(Topic|Announcement|Description|Purpose|CustomFields|Default|Type|JoinCode))`,
    "edit-room",
  ],
  [`${ROOM}_setReadOnly`, "set-readonly", "post-readonly"],
  [`${ROOM}_archive`, "archive-room"],
  [`${ROOM}_unarchive`, "unarchive-room"],
  [`${ROOM}_kick`, "remove-user"],
  ["(channels|groups|rooms)_cleanHistory", "clean-channel-history"],
  ["channels_delete", "delete-c"],
  ["groups_delete", "delete-p"],
  [
    `${ROOM}_(invite|addAll|addOwner|addModerator)`,
    "add-user-to-joined-room",
    "add-user-to-any-c-room",
    "add-user-to-any-p-room",
  ],
  ["rooms_(un)?muteUser", "mute-user"],
  [
    "chat_(post|send)Message",
    "create-d",
    "post-readonly",
    "mention-here",
    "mention-all",
  ],
  ["chat_update", "edit-message"],
  ["chat_delete", "delete-message"],
  ["chat_(pin|unPin)", "pin-message"],
  [
    "users_(create|update|delete|setActiveStatus)",
    "create-user",
    "edit-other-user-info",
    "edit-other-user-active-status",
  ],
  ["([dD]iscussions_create|rooms_createDiscussion)", "start-discussion"],
  ["(roles|permissions)_", "access-permissions"],
  ["emoji_custom", "manage-emoji"],
];

export function permissionsFor(operationIds: readonly string[]): string[] {
  const ids = operationIds.map((id) => id.replace(/[.-]/g, "_"));
  const needed = NEEDS.flatMap(([pattern, ...permissions]) =>
    ids.some((id) => new RegExp(`(^|_)${pattern}`).test(id)) ? permissions : [],
  );
  return [...new Set([...ALWAYS, ...needed])].sort();
}
