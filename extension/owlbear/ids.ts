/** Every metadata key, channel and surface of ours is named like this. */
export const ourId = (name: string): string => `app.gambeson/${name}`;

export const TOKEN_KEY = ourId("token");
export const SCENE_KEY = ourId("scene");
