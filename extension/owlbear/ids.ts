/** Every metadata key, channel and surface of ours is named like this. */
export const ourId = (name: string): string => `app.gambeson/${name}`;

export const TOKEN_KEY = ourId("token");
export const SCENE_KEY = ourId("scene");
export const ROOM_KEY = ourId("campaign");

/** A `BroadcastChannel` also reaches the user's other Owlbear tabs, so each connection has its own. */
export const channelName = (room: string, connection: string): string => ourId(`${room}/${connection}`);
